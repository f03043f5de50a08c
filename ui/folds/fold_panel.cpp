#include "ui/folds/fold_panel.h"

#include "core/report/prose/faults.h"
#include "core/stats/folds/model_analysis.h"
#include "ui/common/buttons.h"
#include "ui/common/qt_text.h"
#include "ui/theme/drawing.h"
#include "ui/theme/icons.h"
#include "ui/theme/tokens.h"

#include <QAction>
#include <QBoxLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QPalette>
#include <QPushButton>
#include <QString>
#include <QToolButton>
#include <QVBoxLayout>
#include <Qt>

namespace ncv::ui {

FoldPanel::FoldPanel(Document& document) : document_(document), table_(new FoldView(document)), problem_(new Callout) {
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    problem_->findChild<QLabel*>()->setObjectName("problem");

    QToolButton* add = textButton(tr("Add fold"), Emphasis::Quiet, Icon::Plus);
    connect(add, &QToolButton::clicked, table_, &FoldView::appendFold);

    auto* below = new QVBoxLayout;
    below->setContentsMargins(space::close, space::tight, space::close, space::tight);
    below->addWidget(add, 0, Qt::AlignLeft);
    below->addWidget(problem_);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(table_, 1);
    column->addLayout(below);
    column->addStretch();

    connect(&document, &Document::changed, this, &FoldPanel::follow);
    follow();
}

void FoldPanel::follow() {
    if (document_.analysis().faults.empty()) {
        problem_->hide();
        return;
    }
    const QString message = qs(obstacleToReport(document_.study(), document_.analysis())->message());
    if (message != problem_->text()) {
        problem_->present(Callout::Kind::Error, message, {{tr("Show"), [this] { goToProblem(); }}});
    }
}

void FoldPanel::goToProblem() {
    if (document_.analysis().faults.empty()) {
        return;
    }
    const Fault fault = document_.analysis().faults.front();
    document_.select({fault.cell.model, fault.cell.metric});
    if (fault.kind != Fault::Kind::InvalidNonNested) {
        table_->showCell(fault.cell.row, fault.cell.field);
        table_->setFocus();
    }
}

} // namespace ncv::ui
