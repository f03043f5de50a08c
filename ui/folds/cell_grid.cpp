#include "ui/folds/cell_grid.h"

#include "ui/theme/drawing.h"
#include "ui/theme/tokens.h"

#include <QFrame>
#include <QHeaderView>
#include <QModelIndex>
#include <QPainter>
#include <QRect>
#include <QSize>
#include <QStyle>
#include <QStyleOptionViewItem>
#include <QStyledItemDelegate>

namespace ncv::ui {
namespace {

class PlainCellDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QRect& rect = option.rect;
        painter->fillRect(rect, option.state.testFlag(QStyle::State_Selected) ? colours().selected : colours().page);
        painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, colours().rule);
        painter->setPen(index.data(Qt::ToolTipRole).isValid() ? colours().error : colours().text);
        painter->drawText(rect.adjusted(rect.left() == 0 ? space::apart : space::close, 0, -space::close, 0),
                          index.data(Qt::TextAlignmentRole).toInt(), index.data().toString());
        if (option.state.testFlag(QStyle::State_HasFocus)) {
            paintFocusRing(*painter, rect, space::tight);
        }
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(2 * space::related, 0);
    }
};

} // namespace

CellGrid::CellGrid() {
    setItemDelegate(new PlainCellDelegate(this));
    setFrameShape(NoFrame);
    setShowGrid(false);
    setWordWrap(false);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed); // Fitting rows takes seconds on a long table.
    verticalHeader()->setMinimumSectionSize(scaled(extent::resultRow));
    verticalHeader()->setDefaultSectionSize(scaled(extent::resultRow));
    horizontalHeader()->setFixedHeight(scaled(extent::resultRow));
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
}

void CellGrid::fitColumnsToCells() {
    constexpr int narrowestColumn = 68;
    horizontalHeader()->setMinimumSectionSize(scaled(narrowestColumn));
    horizontalHeader()->setResizeContentsPrecision(0); // Only the rows in sight.
    horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    horizontalHeader()->setStretchLastSection(true);
}

void CellGrid::finishTyping() {
    if (QWidget* editor = state() == EditingState ? indexWidget(currentIndex()) : nullptr) {
        commitData(editor);
        closeEditor(editor, QAbstractItemDelegate::NoHint);
    }
}

/// Enter moves down and Tab moves on, without opening the next cell, so that the arrow keys still move.
void CellGrid::closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) {
    QTableView::closeEditor(editor, QAbstractItemDelegate::NoHint);
    typingEnded();
    if (hint != QAbstractItemDelegate::NoHint && hint != QAbstractItemDelegate::RevertModelCache) {
        const CursorAction sideways = hint == QAbstractItemDelegate::EditNextItem ? MoveNext : MovePrevious;
        const QModelIndex next = moveCursor(hint == QAbstractItemDelegate::SubmitModelCache ? MoveDown : sideways, {});
        selectionModel()->setCurrentIndex(next, QItemSelectionModel::ClearAndSelect);
    }
}

/// Tab leaves the table at its ends, or the keyboard could never get out.
bool CellGrid::focusNextPrevChild(bool next) {
    const QModelIndex last = model()->index(model()->rowCount() - 1, model()->columnCount() - 1);
    setTabKeyNavigation(editTriggers() != NoEditTriggers &&
                        currentIndex() != (next ? last : model()->index(0, firstColumn())));
    const bool moved = QTableView::focusNextPrevChild(next);
    setTabKeyNavigation(true);
    return moved;
}

} // namespace ncv::ui
