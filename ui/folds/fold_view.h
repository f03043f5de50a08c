#pragma once

#include "core/base/place.h"
#include "ui/document/document.h"
#include "ui/folds/cell_delegate.h"
#include "ui/folds/cell_grid.h"
#include "ui/folds/fold_model.h"

#include <QAbstractItemDelegate>
#include <QKeyEvent>
#include <QModelIndex>
#include <QMouseEvent>
#include <QPersistentModelIndex>
#include <QResizeEvent>
#include <QSize>
#include <QWidget>
#include <Qt>

#include <cstddef>
#include <optional>

namespace ncv::ui {

/// The fold table. Its actions() are the Edit menu's and the context menu's.
class FoldView : public CellGrid {
    Q_OBJECT

public:
    explicit FoldView(Document& document);

    void showCell(std::size_t row, Field field);
    void showFold(std::size_t row);
    void appendFold();

    /// Tints the row of a fold at which the user points in a chart.
    void markFold(std::optional<std::size_t> row);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;
    int firstColumn() const override;
    void typingEnded() override;

private:
    void addActions();
    void fitColumns();
    void copy();
    void paste();
    void enter(bool upwards);
    void setEnteredAtEnd(const QModelIndex& cell);
    int contentWidth(int column) const;

    FoldModel* model_;
    CellDelegate* delegate_ = new CellDelegate(this);
    QUndoStack& history_;
    std::optional<int> stepsBeforeNewRow_; ///< Set while typing goes on in a row that it has added.
    Field fieldOfNewRow_ = Field::Outer;
    std::optional<int> tabbedFrom_; ///< Enter returns to the column in which a run of Tabs began.
};

} // namespace ncv::ui
