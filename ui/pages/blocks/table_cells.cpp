#include "ui/pages/blocks/table_cells.h"

#include "core/base/unicode.h"
#include "ui/charts/chart_style.h"
#include "ui/common/labels.h"
#include "ui/common/qt_text.h"

#include <QFont>
#include <QFontMetrics>
#include <QPainter>
#include <QPointF>
#include <QRectF>
#include <QString>
#include <QStringList>
#include <Qt>

#include <algorithm>

namespace ncv::ui {
namespace {

constexpr std::size_t mostMeasuredRows = 100; // Measuring more would slow every edit.
constexpr std::size_t longestCellText = 500;
constexpr int markWidth = 20;
constexpr int narrowestText = 130; // Narrower text wraps into too many lines.

QFont cellFont(const Table& table, std::size_t row, std::size_t column) {
    return fontOf(Type::Text, table.isBold(row, column) ? QFont::Bold : QFont::Normal);
}

QFont columnTitleFont() {
    return fontOf(Type::Caption, QFont::Medium);
}

/// A cell such as "0.84 (0.82 to 0.86)" has a figure and, in quieter type, its interval.
struct CellText {
    QString main;
    QString aside;
};

CellText textOf(const Table& table, std::size_t row, std::size_t column) {
    const QString text = qs(shortened(table.rows[row][column], longestCellText));
    const qsizetype bracket = table.columns[column].align == Align::Right ? text.indexOf(" (") : -1;
    if (bracket < 0) {
        return {text};
    }
    return {text.left(bracket), text.mid(bracket)};
}

int insetOf(const Table& table, std::size_t column) {
    return column == 0 && !table.rowMarks.empty() ? markWidth : 0;
}

int textWidth(const QString& text, const QFont& font) {
    return text.isEmpty() ? 0 : QFontMetrics(font).horizontalAdvance(text) + 1;
}

QStringList linesOf(const QString& text, const QFont& font, int width) {
    return textWidth(text, font) <= width ? QStringList{text} : wrapLines(text, font, width);
}

int heightOfLines(qsizetype lines, int least) {
    return scaled(least) + static_cast<int>(lines - 1) * QFontMetrics(fontOf(Type::Text)).lineSpacing();
}

Qt::Alignment alignmentOf(const TableColumn& column) {
    return Qt::AlignVCenter | (column.align == Align::Right ? Qt::AlignRight : Qt::AlignLeft);
}

} // namespace

ColumnNeeds needsOfColumn(const Table& table, std::size_t column) {
    const QString title = qs(table.columns[column].title);
    ColumnNeeds needs{.natural = textWidth(title, columnTitleFont())};
    for (const QString& word : title.split(' ')) {
        needs.least = std::max(needs.least, std::min(textWidth(word, columnTitleFont()), scaled(narrowestText)));
    }

    for (std::size_t row = 0; row < std::min(table.rows.size(), mostMeasuredRows); ++row) {
        const CellText text = textOf(table, row, column);
        const int main = textWidth(text.main, cellFont(table, row, column));
        const int aside = textWidth(text.aside, fontOf(Type::Text));
        needs.natural = std::max(needs.natural, main + aside);
        const bool isText = table.columns[column].align == Align::Left;
        needs.least = std::max({needs.least, isText ? std::min(main, scaled(narrowestText)) : main, aside});
    }

    const int around = 2 * cellPadding + insetOf(table, column);
    return {needs.natural + around, needs.least + around};
}

int heightOfRow(const Table& table, std::size_t row, std::span<const int> widths) {
    qsizetype lines = 1;
    for (std::size_t column = 0; column < widths.size(); ++column) {
        const CellText text = textOf(table, row, column);
        const QFont font = cellFont(table, row, column);
        const int room = widths[column] - 2 * cellPadding - insetOf(table, column);
        if (text.aside.isEmpty()) {
            lines = std::max(lines, linesOf(text.main, font, room).size());
        } else if (textWidth(text.main, font) + textWidth(text.aside, fontOf(Type::Text)) > room) {
            lines = std::max<qsizetype>(lines, 2);
        }
    }
    return heightOfLines(lines, extent::resultRow);
}

int heightOfHeader(const Table& table, std::span<const int> widths) {
    qsizetype lines = 1;
    for (std::size_t column = 0; column < widths.size(); ++column) {
        lines = std::max(
            lines,
            linesOf(qs(table.columns[column].title), columnTitleFont(), widths[column] - 2 * cellPadding).size());
    }
    return heightOfLines(lines, extent::tableRow);
}

void paintTableCell(QPainter& painter, const QRect& rect, const Table& table, std::size_t row, std::size_t column) {
    QRect room = rect.adjusted(cellPadding + insetOf(table, column), 0, -cellPadding, 0);
    if (insetOf(table, column) > 0) {
        constexpr double radius = 4.4;
        drawMark(painter, table.rowMarks[row], {rect.left() + cellPadding + 5.0, QRectF(rect).center().y()}, radius);
    }

    const CellText text = textOf(table, row, column);
    const QFont font = cellFont(table, row, column);
    const Qt::Alignment alignment = alignmentOf(table.columns[column]);
    if (!text.aside.isEmpty()) {
        const int asideWidth = textWidth(text.aside, fontOf(Type::Text));
        const bool fitsOneLine = textWidth(text.main, font) + asideWidth <= room.width();
        const int halfLine = fitsOneLine ? 0 : QFontMetrics(font).lineSpacing() / 2;
        painter.setFont(fontOf(Type::Text));
        painter.setPen(colours().quiet);
        painter.drawText(room.translated(0, halfLine), alignment, text.aside);
        room.translate(fitsOneLine ? -asideWidth : 0, -halfLine);
    }
    painter.setFont(font);
    painter.setPen(colours().text);
    painter.drawText(room, alignment, linesOf(text.main, font, room.width()).join('\n'));
}

void paintTableTitle(QPainter& painter, const QRect& rect, const TableColumn& column) {
    const QRect room = rect.adjusted(cellPadding, 0, -cellPadding, 0);
    painter.setFont(columnTitleFont());
    painter.setPen(colours().quiet);
    painter.drawText(room, alignmentOf(column), linesOf(qs(column.title), columnTitleFont(), room.width()).join('\n'));
}

} // namespace ncv::ui
