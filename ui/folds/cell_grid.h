#pragma once

#include <QTableView>

namespace ncv::ui {

/// A table of inputs, with a spreadsheet's keys.
class CellGrid : public QTableView {
    Q_OBJECT

public:
    /// A cell that has a tooltip is painted as invalid.
    CellGrid();

    /// Ends typing in a cell, so that a command sees what was typed.
    void finishTyping();

signals:
    /// The clipboard holds a whole table, not cells for the cursor.
    void tablePasted();

protected:
    /// Makes each column as wide as the cells in sight need.
    void fitColumnsToCells();

    virtual int firstColumn() const { return 0; }
    virtual void typingEnded() {}

    void closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) override;
    bool focusNextPrevChild(bool next) override;
};

} // namespace ncv::ui
