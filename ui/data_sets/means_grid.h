#pragma once

#include "ui/document/document.h"

#include <QModelIndex>
#include <QTableView>

namespace ncv::ui {

/// The inputs of all data sets at once: a row for each, and a column for each model. A single score can be typed over.
/// The mean of several folds leads to them.
class MeansGrid : public QTableView {
    Q_OBJECT

public:
    explicit MeansGrid(Document& document);

    /// Takes in whatever is being typed, so that a command sees it.
    void finishTyping();

signals:
    void tablePasted();

private:
    class Cells;

    void open(const QModelIndex& index);

    Document& document_;
    Cells* cells_;
};

} // namespace ncv::ui
