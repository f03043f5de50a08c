#pragma once

#include "core/base/place.h"
#include "ui/document/document.h"
#include "ui/folds/cell_delegate.h"
#include "ui/folds/fold_model.h"

#include <QAbstractItemDelegate>
#include <QKeyEvent>
#include <QModelIndex>
#include <QMouseEvent>
#include <QPersistentModelIndex>
#include <QResizeEvent>
#include <QSize>
#include <QTableView>
#include <QWidget>
#include <Qt>

#include <cstddef>
#include <optional>

namespace ncv::ui {

/// The fold table, with a spreadsheet's keys. Its actions() are the Edit menu's and the context menu's.
class FoldView : public QTableView {
    Q_OBJECT

public:
    explicit FoldView(Document& document, QWidget* parent = nullptr);

    void showCell(std::size_t row, Field field);
    void showFold(std::size_t row);
    void appendFold();

    /// Tints the row of a fold at which the user points in a chart.
    void markFold(std::optional<std::size_t> row);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

    /// Ends typing in a cell, so that a command sees what was typed.
    void finishTyping();

signals:
    /// The clipboard holds a whole table, not cells for the cursor.
    void tablePasted();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;
    void closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) override;
    bool focusNextPrevChild(bool next) override;

private:
    void addActions();
    void fitColumns();
    void copy();
    void paste();
    void enter(bool upwards);
    void setEnteredAtEnd(const QModelIndex& cell);
    void joinTypingWithItsRow();
    int firstColumn() const;
    int contentWidth(int column) const;

    FoldModel* model_;
    CellDelegate* delegate_;
    QUndoStack& history_;
    std::optional<int> stepsBeforeNewRow_; ///< Set while typing goes on in a row that it has added.
    Field fieldOfNewRow_ = Field::Outer;
    std::optional<int> tabbedFrom_; ///< Enter returns to the column in which a run of Tabs began.
};

} // namespace ncv::ui
