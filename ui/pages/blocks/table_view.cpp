#include "ui/pages/blocks/table_view.h"

#include "core/base/ranges.h"
#include "core/base/unicode.h"
#include "ui/common/qt_text.h"
#include "ui/theme/drawing.h"
#include "ui/theme/tokens.h"

#include <QAbstractTableModel>
#include <QHeaderView>
#include <QModelIndex>
#include <QObject>
#include <QPaintEvent>
#include <QPainter>
#include <QRect>
#include <QStyle>
#include <QStyleOptionViewItem>
#include <QStyledItemDelegate>
#include <QVariant>
#include <Qt>

#include <algorithm>
#include <iterator>
#include <numeric>
#include <string>
#include <utility>

namespace ncv::ui {
namespace {

constexpr int mostVisibleRows = 32;
constexpr int mostFittedRows = 100;

const Table& tableShownBy(const QObject& part) {
    return static_cast<const TableView*>(part.parent())->table();
}

class ResultCellDelegate : public QStyledItemDelegate {
public:
    ResultCellDelegate(TableView::BoldCells boldCells, TableView* view)
        : QStyledItemDelegate(view), boldCells_(boldCells) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Table& table = tableShownBy(*this);
        const QRect& rect = option.rect;
        if (boldCells_ == TableView::BoldCells::Shaded && table.isBold(index.row(), index.column())) {
            paintBox(*painter, rect.adjusted(2, 3, -2, -4), colours().selected, {}, space::tight);
        }
        painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, colours().rule);
        paintTableCell(*painter, rect, table, index.row(), index.column());
        if (option.state.testFlag(QStyle::State_HasFocus)) {
            paintFocusRing(*painter, rect, space::tight);
        }
    }

private:
    TableView::BoldCells boldCells_;
};

class ResultHeader : public QHeaderView {
public:
    explicit ResultHeader(TableView* view) : QHeaderView(Qt::Horizontal, view) { setSectionResizeMode(Fixed); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const Table& table = tableShownBy(*this);
        QPainter painter(viewport());
        painter.fillRect(rect(), colours().page);
        paintBox(painter, rect(), colours().panel, {}, extent::smallCorner);
        for (int column = 0; column < count(); ++column) {
            paintTableTitle(painter, {sectionViewportPosition(column), 0, sectionSize(column), height()},
                            table.columns[column]);
        }
    }
};

} // namespace

/// Gives the texts to screen readers. The delegate paints from the table itself.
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
        constexpr std::size_t longestWithoutTip = 40;
        constexpr std::size_t longestTip = 2000;
        if (!index.isValid()) {
            return {};
        }
        const std::string& text = table_.rows[index.row()][index.column()];
        if (role == Qt::ToolTipRole && text.size() > longestWithoutTip) {
            return plainTip(shortened(text, longestTip));
        }
        return role == Qt::DisplayRole ? qs(text) : QVariant();
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        const bool isTitle =
            orientation == Qt::Horizontal && role == Qt::DisplayRole && section >= 0 && section < columnCount();
        return isTitle ? qs(table_.columns[section].title) : QVariant();
    }

private:
    Table table_;
};

TableView::TableView(BoldCells boldCells) : cells_(new Cells(this)) {
    setHorizontalHeader(new ResultHeader(this));
    setModel(cells_);
    setItemDelegate(new ResultCellDelegate(boldCells, this));
    setFrameShape(NoFrame);
    setShowGrid(false);
    setSelectionMode(NoSelection);
    setFocusPolicy(Qt::TabFocus);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(scaled(extent::resultRow));
}

const Table& TableView::table() const {
    return cells_->table();
}

void TableView::setTable(Table table) {
    if (table == cells_->table()) {
        return;
    }
    setAccessibleName(qs(table.caption));
    needs_.clear();
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        needs_.push_back(needsOfColumn(table, column));
    }
    cells_->setTable(std::move(table));
    fit();
}

void TableView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width()) {
        fit();
    }
}

/// The widest columns give way first. What is spare is shared equally.
std::vector<int> TableView::columnWidths(int room) const {
    std::vector<int> widths = transformed(needs_, &ColumnNeeds::natural);
    const auto spare = [&] { return room - std::accumulate(widths.begin(), widths.end(), 0); };

    for (int limit = room; spare() < 0 && limit > 0; limit -= space::tight) {
        for (std::size_t column = 0; column < widths.size(); ++column) {
            widths[column] = std::max(needs_[column].least, std::min(widths[column], limit));
        }
    }
    for (std::size_t column = 0; column < widths.size(); ++column) {
        widths[column] += std::max(spare(), 0) / static_cast<int>(widths.size() - column);
    }
    return widths;
}

void TableView::fit() {
    const int rows = cells_->rowCount();
    const int scrollBar = style()->pixelMetric(QStyle::PM_ScrollBarExtent);
    const int room = width() - (rows > mostVisibleRows ? scrollBar : 0);
    const std::vector<int> widths = columnWidths(room);
    for (int column = 0; column < std::ssize(widths); ++column) {
        setColumnWidth(column, widths[column]);
    }

    horizontalHeader()->setFixedHeight(heightOfHeader(table(), widths));
    int height = horizontalHeader()->height();
    for (int row = 0; row < std::min(rows, mostFittedRows); ++row) {
        setRowHeight(row, heightOfRow(table(), row, widths));
        height += row < mostVisibleRows ? rowHeight(row) : 0;
    }

    const bool isTooWide = std::accumulate(widths.begin(), widths.end(), 0) > room;
    setHorizontalScrollBarPolicy(isTooWide ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(rows > mostVisibleRows ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    setFixedHeight(height + (isTooWide ? scrollBar : 0));
    updateGeometries();
}

} // namespace ncv::ui
