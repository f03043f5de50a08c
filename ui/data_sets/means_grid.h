#pragma once

#include "ui/document/document.h"

#include <QAbstractItemDelegate>
#include <QModelIndex>
#include <QTableView>
#include <QWidget>

namespace ncv::ui {

/// The inputs of all data sets at once: a row for each, and a column for each model. A single score can be typed over.
/// The mean of several folds leads to them.
class MeansGrid : public QTableView {
    Q_OBJECT

public:
    explicit MeansGrid(Document& document);

    /// Takes in whatever is being typed, so that a command sees it.
    void finishTyping();

    /// Typing on a mean of several folds would move the cursor. This says how to change it instead.
    void keyboardSearch(const QString& typed) override;

signals:
    void tablePasted();

protected:
    void closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) override;
    bool focusNextPrevChild(bool next) override;

private:
    class Cells;

    void open(const QModelIndex& index);
    void paste();

    Document& document_;
    Cells* cells_;
};

} // namespace ncv::ui
