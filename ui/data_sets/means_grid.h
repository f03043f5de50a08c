#pragma once

#include "ui/document/document.h"
#include "ui/folds/cell_grid.h"

#include <QAbstractItemDelegate>
#include <QModelIndex>
#include <QWidget>

namespace ncv::ui {

/// The inputs of all data sets at once: a row for each, and a column for each model. A single score can be typed over.
/// The mean of several folds leads to them.
class MeansGrid : public CellGrid {
    Q_OBJECT

public:
    explicit MeansGrid(Document& document);

    /// Typing on a mean of several folds would move the cursor. This says how to change it instead.
    void keyboardSearch(const QString& typed) override;

private:
    class Cells;

    void open(const QModelIndex& index);
    void paste();

    Document& document_;
    Cells* cells_;
};

} // namespace ncv::ui
