#include "ui/folds/fold_panel.h"

#include "core/base/place.h"
#include "core/report/prose/faults.h"
#include "core/stats/folds/model_analysis.h"
#include "ui/common/look.h"
#include "ui/common/qt_text.h"

#include <QAction>
#include <QBoxLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace ncv::ui {

FoldPanel::FoldPanel(Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      series_(new SeriesBar(document, this)),
      table_(new FoldView(document)),
      problem_(wrappingLabel({}, Tone::Error)),
      goTo_(new QPushButton(tr("Show"))) {
    problem_->setObjectName("problem");
    goTo_->setAccessibleName(tr("Show the cell with the problem"));
    auto* problemRow = new QHBoxLayout;
    problemRow->addWidget(problem_, 1);
    problemRow->addWidget(goTo_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(series_);
    column->addWidget(table_, 1);
    column->addLayout(problemRow);

    connect(series_, &SeriesBar::aboutToSwitch, table_, &FoldView::finishTyping);
    connect(series_->addModelAction(), &QAction::triggered, table_, [this] {
        table_->showCell(0, Field::Outer);
        table_->setFocus();
    });
    connect(goTo_, &QPushButton::clicked, this, &FoldPanel::goToProblem);
    connect(&document, &Document::changed, this, &FoldPanel::follow);
    follow();
}

void FoldPanel::follow() {
    const bool hasFault = !document_.analysis().faults.empty();
    if (hasFault) {
        problem_->setText(qs(obstacleToReport(document_.study(), document_.analysis())->message()));
    } else {
        problem_->clear();
    }
    problem_->setVisible(hasFault);
    goTo_->setVisible(hasFault);
}

void FoldPanel::goToProblem() {
    const Fault fault = document_.analysis().faults.front();
    document_.select({fault.cell.model, fault.cell.metric});
    if (fault.kind != Fault::Kind::InvalidNonNested) {
        table_->showCell(fault.cell.row, fault.cell.field);
        table_->setFocus();
    }
}

} // namespace ncv::ui
