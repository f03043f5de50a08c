#include "ui/import/review/source_text.h"

#include "core/base/numbers.h"
#include "core/base/omission.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/report/prose/reading_text.h"
#include "ui/common/qt_text.h"
#include "ui/import/review/tints.h"
#include "ui/theme/tokens.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QScrollBar>
#include <QStringList>
#include <QTextBlock>
#include <QTextCharFormat>
#include <QTextCursor>

#include <algorithm>
#include <map>

namespace ncv::ui {
namespace {

QTextCharFormat formatOfNumber(const ReviewNumber& number, bool hasDoubts) {
    const Colours& theme = colours();
    QTextCharFormat format;
    if (!number.whyLeftOut) {
        format.setBackground(theme.scoreTint);
        format.setToolTip(SourceText::tr("Read"));
    } else if (hasDoubts && number.whyLeftOut == OmissionReason::UsersChoice) {
        format.setBackground(theme.wash(theme.caution));
        format.setFontUnderline(true);
        format.setToolTip(SourceText::tr("It looks like a score, but is not read"));
    } else {
        format.setForeground(theme.quiet);
        format.setToolTip(SourceText::tr("Left out: %1").arg(qs(reasonText(*number.whyLeftOut))));
    }
    return format;
}

/// By line: the doubt about it, or else the reasons of the numbers that it leaves out.
std::map<std::size_t, QString> remarksOnLines(const SourceReview& review, const std::set<std::size_t>& doubtedLines) {
    std::map<std::size_t, QStringList> reasons;
    std::map<std::size_t, QStringList> numbers;
    std::set<std::size_t> partlyRead;
    for (const ReviewNumber& number : review.numbers) {
        if (number.whyLeftOut && number.whyLeftOut != OmissionReason::Incidental &&
            number.whyLeftOut != OmissionReason::UsersChoice) {
            reasons[number.line] << qs(reasonText(*number.whyLeftOut));
            numbers[number.line] << qs(review.text.substr(number.offset, number.length));
        } else if (!number.whyLeftOut) {
            partlyRead.insert(number.line);
        }
    }
    std::map<std::size_t, QString> remarks;
    for (auto& [line, ofLine] : reasons) {
        ofLine.removeDuplicates();
        const QString which = partlyRead.contains(line) ? numbers[line].join(", ") + " " : QString();
        remarks[line] = SourceText::tr("   — %1left out: %2").arg(which, ofLine.join(", "));
    }
    for (const std::size_t line : doubtedLines) {
        remarks[line] = SourceText::tr("   — in doubt");
    }
    return remarks;
}

} // namespace

SourceText::SourceText() {
    setAccessibleName(tr("Source text"));
    setAccessibleDescription(tr("Move to a number or a name, and press the space bar to say what it is."));
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setTabChangesFocus(true);
    setLineWrapMode(QPlainTextEdit::NoWrap);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setFont(codeFont());
    document()->setDocumentMargin(space::related);
    viewport()->setCursor(Qt::PointingHandCursor);

    connect(gutter_, &LineGutter::linesChosen, this, &SourceText::linesChosen);
    connect(card_, &ValueCard::changed, this, &SourceText::sayWhatItIs);
    connect(card_, &ValueCard::closed, this, &SourceText::closeCard);
    connect(verticalScrollBar(), &QScrollBar::actionTriggered, this, &SourceText::closeCard);
}

void SourceText::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    gutter_->setGeometry(contentsRect().left(), viewport()->y(), gutter_->width(), viewport()->height());
}

void SourceText::fill(const SourceReview& review, const ReadOptions& options,
                      const std::set<std::size_t>& doubtedLines) {
    QTextCharFormat quiet;
    quiet.setForeground(colours().quiet);
    QTextCharFormat remark = quiet;
    remark.setFont(fontOf(Type::Caption));
    QTextCharFormat doubt = remark;
    doubt.setForeground(colours().caution);

    clear();
    lineStarts_.clear();
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    std::map<std::size_t, QString> remarks = remarksOnLines(review, doubtedLines);
    auto nextPointed = review.pointed.begin();
    const std::string_view text = std::string_view(text_).substr(0, text_.find_last_not_of('\n') + 1);
    for (const std::string_view line : split(text, '\n')) {
        const std::size_t number = review.firstLine + lineStarts_.size();
        if (!lineStarts_.empty()) {
            cursor.insertBlock();
        }
        const std::size_t end = lineStarts_.emplace_back(line.data() - text.data()) + line.size();
        const auto below = std::find_if(nextPointed, review.pointed.end(),
                                        [&](const PointedValue& value) { return value.range.offset > end; });
        const bool isMatched = std::exchange(nextPointed, below) != below || options.patterns.empty();
        const bool isRead = isMatched && (!options.lines || options.lines->holds(number));
        // Qt starts a new block at each of these.
        cursor.insertText(qs(line).replace(QChar::ParagraphSeparator, ' ').replace('\r', ' '),
                          isRead ? QTextCharFormat() : quiet);
        cursor.insertText(remarks[number], doubtedLines.contains(number) ? doubt : remark);
    }

    for (const ReviewNumber& number : review.numbers) {
        cursorOver({number.offset, number.length})
            .setCharFormat(formatOfNumber(number, !doubtedLines.empty() || review.isOfLeaves));
    }
    for (const PointedValue& value : review.pointed) {
        QTextCharFormat format;
        format.setBackground(tintOf(value.slot.role));
        format.setToolTip(qs(value.slot.text()));
        cursorOver(value.range).setCharFormat(format);
    }
    cursor.endEditBlock();
}

void SourceText::present(const SourceReview& review, const ReadOptions& options,
                         const std::set<std::size_t>& doubtedLines) {
    const bool isSameText = text_ == review.text;
    const int position = textCursor().positionInBlock();
    const int block = textCursor().blockNumber();
    const QPoint scrolled(horizontalScrollBar()->value(), verticalScrollBar()->value());
    text_ = review.text;
    patterns_ = options.patterns;
    fill(review, options, doubtedLines);

    gutter_->present(review.firstLine, options.lines);
    gutter_->setEnabled(!review.isOfLeaves || !options.patterns.empty());
    setViewportMargins(gutter_->width(), 0, 0, 0);
    gutter_->setGeometry(contentsRect().left(), viewport()->y(), gutter_->width(), viewport()->height());

    if (!isSameText) {
        closeCard();
        earlierPatterns_.clear();
        const auto firstRead =
            std::ranges::find_if(review.numbers, [](const ReviewNumber& number) { return !number.whyLeftOut; });
        const std::size_t line = !doubtedLines.empty()               ? *doubtedLines.begin()
                                 : firstRead != review.numbers.end() ? firstRead->line
                                                                     : 0;
        setTextCursor(QTextCursor(
            document()->findBlockByNumber(static_cast<int>(std::max(line, review.firstLine) - review.firstLine))));
        centerCursor();
        return;
    }
    QTextCursor cursor(document()->findBlockByNumber(block));
    cursor.movePosition(QTextCursor::Right, QTextCursor::MoveAnchor, std::min(position, cursor.block().length() - 1));
    setTextCursor(cursor);
    horizontalScrollBar()->setValue(scrolled.x());
    verticalScrollBar()->setValue(scrolled.y());
    if (pointedAt_) {
        QTextCharFormat chosen;
        chosen.setBackground(colours().accent);
        chosen.setForeground(colours().onAccent);
        setExtraSelections({{cursorOver(*pointedAt_), chosen}});
        const auto alike = review.perSlot.find(card_->slot().text());
        card_->showCount(alike == review.perSlot.end() ? 0 : alike->second);
    }
}

std::optional<std::size_t> SourceText::offsetOf(int position) const {
    const QTextBlock block = document()->findBlock(position);
    if (!block.isValid() || lineStarts_.empty()) {
        return std::nullopt;
    }
    const std::size_t start = lineStarts_.at(block.blockNumber());
    const std::size_t offset =
        start + static_cast<std::size_t>(block.text().left(position - block.position()).toUtf8().size());
    return offset <= std::min(text_.find('\n', start), text_.size()) ? std::optional(offset) : std::nullopt;
}

QTextCursor SourceText::cursorOver(TextRange range) const {
    const auto positionOf = [&](std::size_t offset) {
        const auto start = std::prev(std::ranges::upper_bound(lineStarts_, offset));
        const QTextBlock block = document()->findBlockByNumber(static_cast<int>(start - lineStarts_.begin()));
        return block.position() + static_cast<int>(qs(std::string_view(text_).substr(*start, offset - *start)).size());
    };
    QTextCursor cursor(document());
    cursor.setPosition(positionOf(range.offset));
    cursor.setPosition(positionOf(range.offset + range.length), QTextCursor::KeepAnchor);
    return cursor;
}

void SourceText::pointAt(int position) {
    const QTextCursor selection = textCursor();
    const std::optional<std::size_t> offset =
        offsetOf(selection.hasSelection() ? selection.selectionStart() : position);
    const auto found = attempt([&] { return offset ? valueAt(text_, *offset, patterns_) : PointedValue(); });
    closeCard();
    if (!found || found->range.length == 0 || selection.selectedText().contains(QChar::ParagraphSeparator)) {
        return;
    }

    // A name of several words is selected first.
    PointedValue value = *found;
    if (const auto end = offsetOf(selection.selectionEnd());
        selection.hasSelection() && end && !isScore(value.slot.role)) {
        value.range = {*offset, trim(std::string_view(text_).substr(*offset, *end - *offset)).size()};
    }
    pointedAt_ = value.range;
    const std::string_view part = std::string_view(text_).substr(value.range.offset, value.range.length);
    card_->present(value.slot, looksNumeric(part) || isScore(value.slot.role));
    QTextCursor start = cursorOver(value.range);
    start.setPosition(start.selectionStart());
    card_->placeAt(cursorRect(start).translated(viewport()->pos()));
    sayWhatItIs();
}

void SourceText::sayWhatItIs() {
    if (const auto patterns = attempt([&] { return withPointed(text_, {*pointedAt_, card_->slot()}, patterns_); })) {
        if (*patterns != patterns_) {
            earlierPatterns_.push_back(patterns_);
        }
        patterns_ = *patterns;
        emit patternsChanged(patterns_);
    }
}

void SourceText::closeCard() {
    if (card_->isAncestorOf(focusWidget())) {
        setFocus();
    }
    card_->hide();
    pointedAt_.reset();
    setExtraSelections({});
}

void SourceText::mouseReleaseEvent(QMouseEvent* event) {
    QPlainTextEdit::mouseReleaseEvent(event);
    if (event->button() != Qt::LeftButton) {
        return;
    }
    // The cursor stands between two characters, and the one under the mouse is meant.
    const QTextCursor cursor = cursorForPosition(event->pos());
    const QRect caret = cursorRect(cursor);
    const bool isOnLine = event->pos().y() <= caret.bottom() || textCursor().hasSelection();
    const bool isLeftOfCaret = event->pos().x() < caret.left() && !cursor.atBlockStart();
    isOnLine ? pointAt(cursor.position() - (isLeftOfCaret ? 1 : 0)) : closeCard();
}

/// Here Undo takes back a click, and not the study's last edit.
bool SourceText::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->matches(QKeySequence::Undo)) {
        event->accept();
        return true;
    }
    return QPlainTextEdit::event(event);
}

void SourceText::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space) {
        pointAt(textCursor().position());
        if (pointedAt_) {
            card_->setFocus();
        }
    } else if (event->matches(QKeySequence::Undo) && !earlierPatterns_.empty()) {
        closeCard();
        patterns_ = earlierPatterns_.back();
        earlierPatterns_.pop_back();
        emit patternsChanged(patterns_);
    } else if (event->matches(QKeySequence::Cancel) && pointedAt_) {
        closeCard();
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

} // namespace ncv::ui
