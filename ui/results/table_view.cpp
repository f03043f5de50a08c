#include "ui/results/table_view.h"

#include "ui/common/qt_text.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include <numeric>

namespace ncv::ui {
namespace {

constexpr int mostVisibleRows = 16;
constexpr int mostFittedRows = 100; // Fitting more would slow every edit.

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
        if (role == Qt::ToolTipRole) {
            return text.size() > 20 ? plainTip(shortened(text, 2000)) : QString();
        }
        return role == Qt::DisplayRole ? qs(shortened(text, 500)) : alignment(index.column(), role);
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

void TableView::fit() {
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
    // Spare width is shared; lacking width comes out of the widest text column, which then wraps.
    int spare = viewport()->width() - std::accumulate(widths.begin(), widths.end(), 0);
    while (spare < 0) {
        int widest = -1;
        for (int column = 0; column < columns; ++column) {
            const bool shrinks = table().columns[column].align == Align::Left && widths[column] > 19 * digit;
            widest = shrinks && (widest < 0 || widths[column] > widths[widest]) ? column : widest;
        }
        if (widest < 0) {
            break;
        }
        widths[widest] -= digit;
        spare += digit;
    }
    for (int column = 0; column < columns; ++column) {
        setColumnWidth(column, widths[column] + std::max(spare, 0) / columns);
    }
    if (cells_->rowCount() <= mostFittedRows) {
        resizeRowsToContents();
    }
    int height = horizontalHeader()->sizeHint().height() + 2 * frameWidth() +
                 (spare < 0 ? horizontalScrollBar()->sizeHint().height() : 0);
    for (int row = 0; row < std::min(cells_->rowCount(), mostVisibleRows); ++row) {
        height += rowHeight(row);
    }
    setVerticalScrollBarPolicy(cells_->rowCount() > mostVisibleRows ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    setFixedHeight(height);
}

} // namespace ncv::ui
