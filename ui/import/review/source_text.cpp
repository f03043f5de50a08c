#include "ui/import/review/source_text.h"

#include "core/base/omission.h"
#include "core/base/text.h"
#include "core/report/prose/reading_text.h"
#include "ui/common/qt_text.h"
#include "ui/theme/tokens.h"

#include <QFont>
#include <QString>
#include <QStringList>
#include <QTextBlock>
#include <QTextCharFormat>
#include <QTextCursor>
#include <Qt>

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

namespace ncv::ui {
namespace {

QTextCharFormat formatOfNumber(const ReviewNumber& number, bool isAskedAbout) {
    const Colours& theme = colours();
    QTextCharFormat format;
    if (!number.whyLeftOut) {
        format.setBackground(theme.selected);
        format.setFontWeight(QFont::Bold);
        format.setToolTip(SourceText::tr("Read"));
    } else if (isAskedAbout) {
        format.setBackground(theme.wash(theme.caution));
        format.setFontWeight(QFont::Bold);
        format.setFontUnderline(true);
        format.setToolTip(SourceText::tr("The question is about this"));
    } else {
        format.setForeground(theme.quiet);
        format.setFontStrikeOut(number.whyLeftOut != OmissionReason::Incidental);
        format.setToolTip(SourceText::tr("Left out: %1").arg(qs(reasonText(*number.whyLeftOut))));
    }
    return format;
}

/// The reasons of the numbers that a line leaves out, to follow it.
QString reasonsOf(std::span<const ReviewNumber> numbers) {
    QStringList reasons;
    for (const ReviewNumber& number : numbers) {
        if (number.whyLeftOut && number.whyLeftOut != OmissionReason::Incidental) {
            reasons << qs(reasonText(*number.whyLeftOut));
        }
    }
    reasons.removeDuplicates();
    return reasons.isEmpty() ? QString() : SourceText::tr("   — left out: %1").arg(reasons.join(", "));
}

} // namespace

SourceText::SourceText() {
    setAccessibleName(tr("Source text"));
    setReadOnly(true);
    setTabChangesFocus(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setFont(codeFont());
    document()->setDocumentMargin(space::related);
}

void SourceText::present(const SourceReview& review, std::optional<std::size_t> askedLine) {
    QTextCharFormat quiet;
    quiet.setForeground(colours().quiet);
    QTextCharFormat remark = quiet;
    remark.setFont(fontOf(Type::Caption));

    clear();
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    const std::string_view text = review.text;
    const std::vector<std::string_view> lines = split(text, '\n');
    const auto digits = static_cast<int>(QString::number(review.firstLine + lines.size()).size());

    auto next = review.numbers.begin();
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const std::size_t line = review.firstLine + index;
        auto from = static_cast<std::size_t>(lines[index].data() - text.data());
        const std::size_t end = from + lines[index].size();
        if (from == text.size()) {
            break;
        }
        cursor.insertText(QString("%1  ").arg(line, digits), quiet);

        const auto first = next;
        for (; next != review.numbers.end() && next->offset < end; ++next) {
            const bool isAskedAbout = askedLine && next->whyLeftOut == OmissionReason::UsersChoice;
            cursor.insertText(qs(text.substr(from, next->offset - from)), {});
            cursor.insertText(qs(text.substr(next->offset, next->length)), formatOfNumber(*next, isAskedAbout));
            from = next->offset + next->length;
        }
        cursor.insertText(qs(text.substr(from, end - from)).remove('\r'), {});
        cursor.insertText(line == askedLine ? tr("   — the question is about this line") : reasonsOf({first, next}),
                          remark);
        cursor.insertText("\n", {});
    }
    cursor.endEditBlock();

    const auto shownLine = static_cast<int>(std::max(askedLine.value_or(0), review.firstLine) - review.firstLine);
    setTextCursor(QTextCursor(document()->findBlockByNumber(shownLine)));
    centerCursor();
}

} // namespace ncv::ui
