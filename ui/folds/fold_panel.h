#pragma once

#include "ui/common/buttons.h"
#include "ui/common/callout.h"
#include "ui/common/labels.h"
#include "ui/document/document.h"
#include "ui/folds/fold_view.h"
#include "ui/theme/drawing.h"
#include "ui/theme/icons.h"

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
    Callout* problem_ = new Callout;
    QToolButton* add_ = textButton(tr("Add fold"), Emphasis::Quiet, Icon::Plus);
    QLabel* lock_ = captionLabel(tr("These scores are calculated, and cannot be edited."));
};

} // namespace ncv::ui
