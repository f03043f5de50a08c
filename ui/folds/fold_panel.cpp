#include "ui/folds/fold_panel.h"

#include "core/report/prose/problems.h"
#include "ui/common/look.h"
#include "ui/common/qt_text.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace ncv::ui {

FoldPanel::FoldPanel(Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      series_(new SeriesBar(document, this)),
      table_(new FoldView(document)),
      problem_(wrappingLabel({}, Tone::Error)),
      goTo_(new QPushButton("Show")) {
    problem_->setObjectName("problem");
    goTo_->setAccessibleName("Show the cell with the problem");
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
    const bool any = !document_.analysis().problems.empty();
    problem_->setText(any ? qs(*obstacleToReport(document_.study(), document_.analysis())) : QString());
    problem_->setVisible(any);
    goTo_->setVisible(any);
}

void FoldPanel::goToProblem() {
    const Problem problem = document_.analysis().problems.front();
    document_.select(problem.series);
    if (problem.kind != Problem::Kind::InvalidNonNested) {
        table_->showCell(problem.row, problem.field);
        table_->setFocus();
    }
}

} // namespace ncv::ui
