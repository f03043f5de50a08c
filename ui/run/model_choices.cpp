#include "ui/run/model_choices.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/learn/learners/learner.h"
#include "core/learn/param_grid.h"
#include "core/learn/run_options.h"
#include "core/study/metrics/metric.h"
#include "core/study/run_record.h"
#include "core/study/study.h"
#include "ui/common/labels.h"
#include "ui/common/qt_text.h"
#include "ui/run/grid_field.h"
#include "ui/theme/tokens.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QSignalBlocker>
#include <QString>

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

namespace ncv::ui {

ModelChoices::ModelChoices()
    : selects_(new QCheckBox(tr("Select predictors inside each fit"))),
      selection_(new GridField(tr("Predictors"),
                               {.usual = {5, 20, 3}, .least = 1, .most = limits::dataCells, .isWhole = true})),
      balances_(new QCheckBox(tr("&Weigh the classes alike"))) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(space::tight);
    grid->setHorizontalSpacing(space::close);
    grid->setColumnStretch(0, 1);
    grid->addWidget(captionLabel(tr("Models")), 0, 0);
    grid->addWidget(GridField::captions(), 0, 2);
    for (const Learner& learner : allLearners()) {
        addLearner(*grid, learner);
    }

    selects_->setToolTip(tr("Keeps those with the highest F statistic. How many is tuned"));
    balances_->setToolTip(tr("Helps to find a rare class, but the probabilities are then no risks"));
    const int row = grid->rowCount();
    grid->setRowMinimumHeight(row, space::close);
    grid->addWidget(selects_, row + 1, 0, 1, 2);
    grid->addWidget(selection_, row + 1, 2);
    grid->addWidget(balances_, row + 2, 0, 1, 3);
    grid->setRowStretch(row + 3, 1);
    connect(selects_, &QCheckBox::clicked, this, &ModelChoices::announce);
    connect(balances_, &QCheckBox::clicked, this, &ModelChoices::announce);
    connect(selection_, &GridField::changed, this, &ModelChoices::changed);
}

void ModelChoices::addLearner(QGridLayout& grid, const Learner& learner) {
    LearnerRows& rows = learners_.emplace_back(LearnerRows{&learner, new QCheckBox(qs(learner.title))});
    int row = grid.rowCount();
    rows.tick->setMinimumHeight(scaled(extent::tableRow) - space::tight);
    grid.addWidget(rows.tick, row, 0);
    connect(rows.tick, &QCheckBox::clicked, this, &ModelChoices::announce);

    // A regression has every parameter that a classification has.
    for (const Hyperparameter& parameter : learner.parameters({ProblemType::Regression})) {
        if (parameter.isOptional) {
            continue;
        }
        const ParameterRow& added = rows.parameters.emplace_back(
            ParameterRow{parameter.name, plainLabel(qs(parameter.name), Tone::Muted),
                         new GridField(qs(cat(learner.title, " ", parameter.name)), parameter)});
        grid.addWidget(added.label, row, 1, Qt::AlignRight);
        grid.addWidget(added.grid, row++, 2);
        connect(added.grid, &GridField::changed, this, &ModelChoices::changed);
    }
}

void ModelChoices::setScale(const DataScale& scale) {
    const bool isAnotherProblem = std::exchange(problem_, scale.problem) != scale.problem;
    const bool classifies = scale.problem == ProblemType::Classification;
    for (LearnerRows& rows : learners_) {
        const Learner& learner = *rows.learner;
        rows.tick->setVisible(learner.suits(scale.problem));
        rows.tick->setToolTip(qs(capitalised(learner.describe(classifies ? 2 : 0))));
        if (isAnotherProblem) {
            rows.tick->setChecked(!learner.usesPredictors || learner.name == (classifies ? "logistic" : "ridge"));
        }

        const std::vector<Hyperparameter> parameters = learner.parameters(scale);
        for (ParameterRow& row : rows.parameters) {
            const auto found = std::ranges::find(parameters, row.name, &Hyperparameter::name);
            row.applies = found != parameters.end();
            if (row.applies) {
                row.grid->setUsual(found->usual);
            }
        }
    }
    if (isAnotherProblem) {
        furtherGrids_.clear();
    }
    balances_->setVisible(classifies);
    const QSignalBlocker quiet(this);
    announce();
}

void ModelChoices::takeChoicesOf(const Study& study) {
    furtherGrids_.clear();
    for (LearnerRows& rows : learners_) {
        const auto model = std::ranges::find_if(
            study.models, [&](const Model& any) { return any.fitting && any.fitting->learner == rows.learner->name; });
        rows.tick->setChecked(model != study.models.end());
        if (model == study.models.end()) {
            continue;
        }
        for (const TunedParameter& tuned : model->fitting->parameters) {
            if (const auto row = std::ranges::find(rows.parameters, tuned.name, &ParameterRow::name);
                row != rows.parameters.end()) {
                row->grid->setText(tuned.gridText);
            } else if (tuned.name != selectionParameter) {
                furtherGrids_.push_back({rows.learner->name, tuned.name, tuned.gridText});
            }
        }
    }
    selects_->setChecked(!study.run->selection.empty());
    selection_->setText(study.run->selection);
    balances_->setChecked(study.run->balancesClasses);
    announce();
}

void ModelChoices::announce() {
    for (const LearnerRows& rows : learners_) {
        for (const ParameterRow& row : rows.parameters) {
            row.label->setVisible(row.applies && rows.tick->isChecked());
            row.grid->setVisible(row.applies && rows.tick->isChecked());
        }
    }
    selection_->setVisible(selects_->isChecked());
    emit changed();
}

std::vector<std::pair<ParameterGrid, const GridField*>> ModelChoices::gridsInUse() const {
    std::vector<std::pair<ParameterGrid, const GridField*>> grids;
    for (const LearnerRows& rows : learners_) {
        for (const ParameterRow& row : rows.parameters) {
            if (row.applies && rows.tick->isChecked()) {
                grids.emplace_back(ParameterGrid{rows.learner->name, row.name, row.grid->text()}, row.grid);
            }
        }
    }
    return grids;
}

void ModelChoices::addTo(RunOptions& options) const {
    for (const LearnerRows& rows : learners_) {
        if (rows.tick->isChecked()) {
            options.learners.push_back(rows.learner->name);
        }
    }
    for (const auto& [grid, field] : gridsInUse()) {
        options.parameters.push_back(grid);
    }
    std::ranges::copy_if(furtherGrids_, std::back_inserter(options.parameters), [&](const ParameterGrid& grid) {
        return std::ranges::count(options.learners, grid.learner) > 0;
    });
    if (selects_->isChecked()) {
        options.selection = selection_->text();
    }
    options.balancesClasses = problem_ == ProblemType::Classification && balances_->isChecked();
}

QString ModelChoices::complaint() const {
    if (std::ranges::none_of(learners_, [](const LearnerRows& rows) { return rows.tick->isChecked(); })) {
        return tr("Tick at least one model.");
    }
    for (const auto& [grid, field] : gridsInUse()) {
        if (!field->complaint().isEmpty()) {
            return field->complaint();
        }
    }
    return selects_->isChecked() ? selection_->complaint() : QString();
}

} // namespace ncv::ui
