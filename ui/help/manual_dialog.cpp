#include "ui/help/manual_dialog.h"

#include "ui/common/look.h"

#include <QColor>
#include <QDialog>
#include <QFile>
#include <QHBoxLayout>
#include <QIODevice>
#include <QListWidget>
#include <QObject>
#include <QPalette>
#include <QRegularExpression>
#include <QSize>
#include <QString>
#include <QStringList>
#include <QTextBlock>
#include <QTextBlockFormat>
#include <QTextBrowser>
#include <QTextCursor>
#include <QTextDocument>
#include <QTextFrame>
#include <QTextFrameFormat>
#include <QTextLength>
#include <QTextTable>
#include <QTextTableCell>
#include <QTextTableCellFormat>
#include <QTextTableFormat>
#include <QUrl>
#include <QWidget>
#include <Qt>

namespace ncv::ui {
namespace {

QString markdownOf(const QString& page) {
    QFile file(":/docs/" + page);
    QString text = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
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

/// Qt's Markdown comes without air, and with heavy table borders.
void typeset(QTextDocument& document, const QPalette& palette) {
    document.setDocumentMargin(18);
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (QTextBlockFormat format = block.blockFormat(); format.headingLevel() > 0) {
            format.setTopMargin(format.headingLevel() > 1 ? 22 : 0);
            format.setBottomMargin(8);
            QTextCursor(block).setBlockFormat(format);
        }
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
            ruleRows(*table, blend(palette.color(QPalette::Text), palette.color(QPalette::Base), 0.2F));
        }
    }
}

} // namespace

void showManual(QWidget* parent) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Manual"));
    const QStringList pages{"window.md",          "input-formats.md", "statistics.md",
                            "running-on-data.md", "command-line.md",  "study-file.md"};
    auto* contents = new QListWidget;
    contents->setAccessibleName(QObject::tr("Pages of the manual"));
    contents->setSpacing(3);
    for (const QString& page : pages) {
        contents->addItem(markdownOf(page).section('\n', 0, 0).mid(2));
    }
    contents->setFixedWidth(contents->sizeHintForColumn(0) + 30);
    auto* browser = new QTextBrowser;
    browser->setAccessibleName(QObject::tr("Manual"));
    browser->setOpenLinks(false);
    QObject::connect(contents, &QListWidget::currentRowChanged, browser, [=](int row) {
        browser->setMarkdown(markdownOf(pages.value(row)));
        typeset(*browser->document(), browser->palette());
    });
    QObject::connect(browser, &QTextBrowser::anchorClicked, contents, [=](const QUrl& link) {
        if (pages.contains(link.path())) {
            contents->setCurrentRow(static_cast<int>(pages.indexOf(link.path())));
        }
    });
    contents->setCurrentRow(0);

    auto* row = new QHBoxLayout(dialog);
    row->addWidget(contents);
    row->addWidget(browser, 1);
    dialog->resize(QSize(980, 760).boundedTo(parent->size()));
    dialog->show();
}

} // namespace ncv::ui
