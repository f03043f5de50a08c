#pragma once

#include "ui/common/callout.h"
#include "ui/document/document.h"
#include "ui/folds/fold_view.h"

#include <QLabel>
#include <QToolButton>
#include <QWidget>

namespace ncv::ui {

/// The fold table, and under it the first thing that is wrong in the study.
class FoldPanel : public QWidget {
    Q_OBJECT
public:
    explicit FoldPanel(Document& document);

    FoldView* table() const { return table_; }

private:
    void follow();
    void goToProblem();

    Document& document_;
    FoldView* table_;
    Callout* problem_;
    QToolButton* add_;
    QLabel* lock_;
};

} // namespace ncv::ui
