#include "ui/pages/blocks/table_view.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "ui/common/qt_text.h"

#include <QAbstractTableModel>
#include <QFont>
#include <QHeaderView>
#include <QModelIndex>
#include <QPainter>
#include <QScrollBar>
#include <QSize>
#include <QString>
#include <QStyleOptionViewItem>
#include <QStyledItemDelegate>
#include <QVariant>
#include <Qt>

#include <algorithm>
#include <numeric>
#include <optional>
#include <string>
#include <utility>

namespace ncv::ui {
namespace {

constexpr int mostVisibleRows = 16;
constexpr int mostFittedRows = 100;     // Fitting more would slow every edit.
constexpr int narrowestTextColumn = 19; // In digits. Narrower text wraps into too many lines.

// In characters.
constexpr std::size_t longestWithoutTip = 20;
constexpr std::size_t longestCellText = 500;
constexpr std::size_t longestTip = 2000;

/// Without grid lines, text would touch the right-aligned number before it.
class PaddedDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyleOptionViewItem padded = option;
        padded.rect.adjust(padding, 0, -padding, 0);
        QStyledItemDelegate::paint(painter, padded, index);
    }
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyleOptionViewItem padded = option;
        padded.rect.adjust(padding, 0, -padding, 0);
        return QStyledItemDelegate::sizeHint(padded, index) + QSize(2 * padding, 4);
    }

private:
    static constexpr int padding = 3;
};

} // namespace

class TableView::Cells : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    const Table& table() const { return table_; }
    void setTable(Table table) {
        beginResetModel();
        table_ = std::move(table);
        endResetModel();
    }
    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(table_.rows.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(table_.columns.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid()) {
            return {};
        }
        const std::string& text = table_.rows[index.row()][index.column()];
        if (role == Qt::FontRole && table_.isBold(index.row(), index.column())) {
            QFont bold;
            bold.setBold(true);
            return bold;
        }
        if (role == Qt::ToolTipRole) {
            return text.size() > longestWithoutTip ? plainTip(shortened(text, longestTip)) : QString();
        }
        return role == Qt::DisplayRole ? qs(shortened(text, longestCellText)) : alignment(index.column(), role);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation == Qt::Vertical || section < 0 || section >= columnCount()) {
            return {};
        }
        return role == Qt::DisplayRole ? qs(cat(" ", table_.columns[section].title, " ")) : alignment(section, role);
    }

private:
    QVariant alignment(int column, int role) const {
        const Qt::Alignment side = table_.columns[column].align == Align::Right ? Qt::AlignRight : Qt::AlignLeft;
        return role == Qt::TextAlignmentRole ? QVariant((side | Qt::AlignVCenter).toInt()) : QVariant();
    }

    Table table_;
};

TableView::TableView(QWidget* parent) : QTableView(parent), cells_(new Cells(this)) {
    setModel(cells_);
    setItemDelegate(new PaddedDelegate(this));
    setShowGrid(false);
    setAlternatingRowColors(true);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(fontMetrics().height() + 8);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setResizeContentsPrecision(30);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
}

const Table& TableView::table() const {
    return cells_->table();
}

void TableView::setTable(Table table) {
    if (table != cells_->table()) {
        setAccessibleName(qs(table.caption));
        cells_->setTable(std::move(table));
        fit();
    }
}

void TableView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    fit();
}

std::vector<int> TableView::naturalWidths() const {
    const int columns = cells_->columnCount();
    const int digit = fontMetrics().horizontalAdvance('0');
    std::vector<int> widths;
    for (int column = 0; column < columns; ++column) {
        int widest = fontMetrics().horizontalAdvance(qs(table().columns[column].title));
        for (int row = 0; row < std::min(cells_->rowCount(), mostFittedRows); ++row) {
            widest = std::max(widest, fontMetrics().horizontalAdvance(cells_->index(row, column).data().toString()));
        }
        widths.push_back(widest + 2 * digit);
    }
    return widths;
}

int TableView::spareWidth(const std::vector<int>& widths) const {
    return viewport()->width() - std::accumulate(widths.begin(), widths.end(), 0);
}

void TableView::narrowTextColumns(std::vector<int>& widths) const {
    const int digit = fontMetrics().horizontalAdvance('0');
    while (spareWidth(widths) < 0) {
        std::optional<std::size_t> widest;
        for (std::size_t column = 0; column < widths.size(); ++column) {
            const bool canShrink =
                table().columns[column].align == Align::Left && widths[column] > narrowestTextColumn * digit;
            if (canShrink && (!widest || widths[column] > widths[*widest])) {
                widest = column;
            }
        }
        if (!widest) {
            return;
        }
        widths[*widest] -= digit;
    }
}

void TableView::fit() {
    const int columns = cells_->columnCount();
    std::vector<int> widths = naturalWidths();
    narrowTextColumns(widths);
    const int spare = spareWidth(widths);
    for (int column = 0; column < columns; ++column) {
        setColumnWidth(column, widths[column] + std::max(spare, 0) / columns);
    }
    if (cells_->rowCount() <= mostFittedRows) {
        resizeRowsToContents();
    }
    int height = horizontalHeader()->sizeHint().height() + 2 * frameWidth();
    if (spare < 0) {
        height += horizontalScrollBar()->sizeHint().height();
    }
    for (int row = 0; row < std::min(cells_->rowCount(), mostVisibleRows); ++row) {
        height += rowHeight(row);
    }
    setVerticalScrollBarPolicy(cells_->rowCount() > mostVisibleRows ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    setFixedHeight(height);
}

} // namespace ncv::ui
