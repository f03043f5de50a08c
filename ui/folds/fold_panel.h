#pragma once

#include "ui/folds/fold_view.h"

class QLabel;
class QPushButton;

namespace ncv::ui {

/// The fold table, and under it the first thing that is wrong in the study.
class FoldPanel : public QWidget {
    Q_OBJECT

public:
    explicit FoldPanel(Document& document, QWidget* parent = nullptr);

    FoldView* table() const { return table_; }

private:
    void follow();
    void goToProblem();

    Document& document_;
    FoldView* table_;
    QLabel* problem_;
    QPushButton* goTo_;
};

} // namespace ncv::ui
