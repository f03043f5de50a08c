#include "ui/help/help_dialogs.h"

#include "ui/common/fields.h"
#include "ui/common/files.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/common/qt_text.h"
#include "ui/theme/tokens.h"

#include <QColor>
#include <QDialog>
#include <QEvent>
#include <QFrame>
#include <QKeySequence>
#include <QLabel>
#include <QLineEdit>
#include <QList>
#include <QListWidget>
#include <QObject>
#include <QRegularExpression>
#include <QScrollBar>
#include <QSize>
#include <QString>
#include <QStringList>
#include <QTextBlock>
#include <QTextBlockFormat>
#include <QTextBrowser>
#include <QTextCharFormat>
#include <QTextCursor>
#include <QTextDocument>
#include <QTextEdit>
#include <QTextFrame>
#include <QTextFrameFormat>
#include <QTextLength>
#include <QTextTable>
#include <QTextTableCell>
#include <QTextTableCellFormat>
#include <QTextTableFormat>
#include <QUrl>
#include <Qt>

namespace ncv::ui {
namespace {

QString markdownOf(const QString& page) {
    QString text = QString::fromUtf8(bytesAt(":/docs/" + page));
    // Pictures, and links to what the program does not carry, are of use only in the source tree.
    static const QRegularExpression picture(R"(!\[.*\]\(.*\))");
    static const QRegularExpression outside(R"(\[([^\]]*)\]\((\.\./|performance|installing|architecture)[^)]*\))");
    // Qt would show the backslash that lets a bar stand in a table.
    return text.remove(picture).replace(outside, "\\1").replace("\\|", "∣");
}

void ruleRows(QTextTable& table, const QColor& colour) {
    for (int index = 0; index < table.rows() * table.columns(); ++index) {
        QTextTableCell cell = table.cellAt(index / table.columns(), index % table.columns());
        QTextTableCellFormat format = cell.format().toTableCellFormat();
        format.setBottomBorder(1);
        format.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
        format.setBottomBorderBrush(colour);
        cell.setFormat(format);
    }
}

/// Qt's Markdown comes without margins, and with heavy table borders.
void typeset(QTextDocument& document) {
    document.setDocumentMargin(space::page);
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        const auto isCode = [](const QTextBlock& any) {
            return any.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
        };
        const bool goesOn = (isCode(block) && isCode(block.next())) ||
                            (block.textList() != nullptr && block.next().textList() != nullptr);
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        format.setTopMargin(format.headingLevel() > 1 ? 22 : 0);
        format.setBottomMargin(goesOn || cursor.currentTable() != nullptr ? 0 : 8);
        format.setNonBreakableLines(false);
        cursor.setBlockFormat(format);
    }
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorder(0);
            format.setWidth(QTextLength(QTextLength::PercentageLength, 100));
            format.setCellPadding(5);
            format.setTopMargin(6);
            format.setBottomMargin(10);
            table->setFormat(format);
            ruleRows(*table, colours().rule);
        }
    }
}

/// The list of pages under a search field, and the page.
class Manual : public QDialog {
public:
    explicit Manual(QWidget* parent) : QDialog(parent) {
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(QObject::tr("Manual"));
        for (const QString& page : pages_) {
            QTextDocument document;
            document.setMarkdown(markdownOf(page));
            texts_ << document.toPlainText();
            contents_->addItem(titleOf(texts_.back()));
        }
        arrange();

        connect(contents_, &QListWidget::currentRowChanged, this, [this](int row) { showPage(row); });
        connect(browser_, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
            if (pages_.contains(link.path())) {
                contents_->setCurrentRow(static_cast<int>(pages_.indexOf(link.path())));
            }
        });
        connect(search_, &QLineEdit::textChanged, this, [this] { search(); });
        connect(search_, &QLineEdit::returnPressed, this, [this] { findNext(); });
        addAction({}, QKeySequence::FindNext, this, [this] { findNext(); });
        addAction({}, QKeySequence::Find, this, [this] {
            search_->setFocus();
            search_->selectAll();
        });
        contents_->setCurrentRow(0);
    }

protected:
    /// Links and rules have their colours from the time when the page was set.
    void changeEvent(QEvent* event) override {
        if (event->type() == QEvent::PaletteChange && contents_->currentRow() >= 0) {
            const int position = browser_->verticalScrollBar()->value();
            showPage(contents_->currentRow());
            browser_->verticalScrollBar()->setValue(position);
        }
        QDialog::changeEvent(event);
    }

private:
    static QString titleOf(const QString& text) { return text.section('\n', 0, 0); }

    void arrange() {
        constexpr int contentsWidth = 232;
        search_->setAccessibleName(QObject::tr("Search the manual"));
        search_->setPlaceholderText(search_->accessibleName());
        contents_->setAccessibleName(QObject::tr("Pages of the manual"));
        contents_->setFrameShape(QFrame::NoFrame);
        browser_->setAccessibleName(QObject::tr("Manual"));
        browser_->setFrameShape(QFrame::NoFrame);
        browser_->setOpenLinks(false);
        found_->setObjectName("found");

        QWidget* side = widgetOf(columnOf({search_, found_, stretched(contents_)}, space::close,
                                          {space::apart, space::page, space::apart, space::apart}));
        side->setFixedWidth(scaled(contentsWidth));
        found_->hide();
        setLayout(rowOf({side, ruleLine(Qt::Vertical), stretched(browser_)}, 0));
        resizeWithinScreen(*this, {1040, 780});
    }

    qsizetype matchesOn(int page) const {
        return search_->text().isEmpty() ? 0 : texts_[page].count(search_->text(), Qt::CaseInsensitive);
    }

    void showPage(int row) {
        browser_->setMarkdown(markdownOf(pages_.value(row)));
        typeset(*browser_->document());
        markMatches();
    }

    /// Tints them all, and goes to the first.
    void markMatches() {
        QList<QTextEdit::ExtraSelection> marks;
        QTextCharFormat format;
        format.setBackground(colours().wash(colours().caution));
        format.setFontUnderline(true);
        const QTextDocument& page = *browser_->document();
        for (QTextCursor match = page.find(search_->text()); !match.isNull();
             match = page.find(search_->text(), match)) {
            marks.append({match, format});
        }
        browser_->setExtraSelections(marks);
        if (!marks.isEmpty()) {
            browser_->setTextCursor(marks.front().cursor);
        }
    }

    void search() {
        qsizetype total = 0;
        for (int page = 0; page < contents_->count(); ++page) {
            const qsizetype matches = matchesOn(page);
            const QString title = titleOf(texts_[page]);
            contents_->item(page)->setText(matches > 0 ? QObject::tr("%1 (%2)").arg(title).arg(matches) : title);
            total += matches;
        }

        const QString some =
            countText(total, QObject::tr("%1 match"), QObject::tr("%1 matches. Enter goes to the next."));
        const QString outcome = total > 0 ? some : QObject::tr("No page has this.");
        showText(found_, search_->text().isEmpty() ? QString() : outcome);
        markMatches();
        if (matchesOn(contents_->currentRow()) == 0) {
            findNext();
        }
    }

    /// On this page, or else on the next that has one.
    void findNext() {
        if (browser_->find(search_->text())) {
            return;
        }
        for (int step = 1; step <= contents_->count(); ++step) {
            if (const int page = (contents_->currentRow() + step) % contents_->count(); matchesOn(page) > 0) {
                contents_->setCurrentRow(page);
                markMatches();
                return;
            }
        }
    }

    const QStringList pages_{
        "first-steps.md",         "window.md",          "input-formats.md", "predictions.md", "data-sets.md",
        "statistics.md",          "running-on-data.md", "data-tables.md",   "models.md",      "reviewing-a-model.md",
        "predicting-new-rows.md", "time-to-event.md",   "python.md",        "rerunning.md",   "command-line.md",
        "study-file.md"};
    QStringList texts_;
    QLineEdit* search_ = new QLineEdit;
    QLabel* found_ = captionLabel();
    QListWidget* contents_ = new QListWidget;
    QTextBrowser* browser_ = new QTextBrowser;
};

} // namespace

void showManual(QWidget* parent) {
    (new Manual(parent))->show();
}

} // namespace ncv::ui
