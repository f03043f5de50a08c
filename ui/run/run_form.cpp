#include "ui/run/run_form.h"

#include "core/engine/data/data_notes.h"
#include "core/study/metric_catalogue.h"
#include "ui/common/fields.h"
#include "ui/common/number_field.h"
#include "ui/common/qt_text.h"
#include "ui/run/data_preview.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QSpinBox>
#include <QVBoxLayout>

#include <algorithm>

namespace ncv::ui {
namespace {

constexpr int mostFolds = 100'000;

QComboBox* columnBox() {
    auto* box = new QComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(16);
    return box;
}

void addRow(QFormLayout* form, const QString& caption, QWidget* field, const QString& tip) {
    field->setToolTip(tip);
    form->addRow(captionFor(field, caption), field);
}

} // namespace

RunForm::RunForm(QWidget* parent)
    : QWidget(parent),
      preview_(new DataPreview),
      target_(columnBox()),
      problem_(new QComboBox),
      group_(columnBox()),
      dropIncomplete_(new QCheckBox("&Drop incomplete rows")),
      metric_(new QComboBox),
      grid_(new QLineEdit(qs(defaultGrid))),
      outerFolds_(countBox(2, mostFolds, RunOptions().outerFolds)),
      innerFolds_(countBox(2, mostFolds, RunOptions().innerFolds)),
      repeats_(countBox(1, mostFolds, 1)),
      seed_(countBox(0, std::numeric_limits<int>::max(), 0)),
      innerSeed_(new NumberField({0, UINT32_MAX, true, "a whole number"})) {
    auto* forms = new QHBoxLayout;
    forms->setSpacing(24);
    forms->addLayout(dataForm(), 1);
    forms->addLayout(modelForm(), 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(preview_, 1);
    column->addLayout(forms);
    setFocusProxy(target_);

    connect(target_, &QComboBox::activated, this, &RunForm::suggestProblem);
    connect(problem_, &QComboBox::activated, this, &RunForm::offerModels);
    connect(group_, &QComboBox::activated, this, &RunForm::announce);
    connect(grid_, &QLineEdit::textEdited, this, &RunForm::announce);
    connect(innerSeed_, &NumberField::entered, this, &RunForm::announce);
    for (QSpinBox* box : {outerFolds_, innerFolds_, repeats_}) {
        connect(box, &QSpinBox::valueChanged, this, &RunForm::announce);
    }
}

void RunForm::clearFile() {
    preview_->clear();
}

void RunForm::setFile(const DataFile& file) {
    columns_ = file.columns();
    preview_->setFile(file);
    QStringList names;
    std::ranges::transform(columns_, std::back_inserter(names),
                           [](const DataColumn& column) { return qs(column.name); });
    target_->clear();
    target_->addItems(names);
    group_->clear();
    group_->addItems(QStringList{"Nothing: rows are independent"} + names);

    const auto usual = std::ranges::find_if(columns_, [](const DataColumn& c) {
        return isOneOf(lowerCase(c.name), "target|outcome|label|class|y|response|diagnosis");
    });
    target_->setCurrentIndex(static_cast<int>(std::min(usual, columns_.end() - 1) - columns_.begin()));
    if (const auto unit = std::ranges::find_if(columns_, suggestsGroups); unit != columns_.end()) {
        group_->setCurrentIndex(static_cast<int>(unit - columns_.begin()) + 1);
    }
    dropIncomplete_->setChecked(false);
    suggestProblem();
}

QLayout* RunForm::dataForm() {
    auto* form = new QFormLayout;
    problem_->addItems({"Classification, two classes", "Regression"});
    addRow(form, "&Target", target_, "The column to predict");
    addRow(form, "&Problem", problem_, {});
    addRow(form, "&Metric", metric_, "Chooses the penalty, and scores the folds");
    addRow(form, "&Keep together", group_,
           "Rows with the same value here, such as one patient's, never fall on both sides of a split");
    form->addRow(QString(), dropIncomplete_);
    return form;
}

QLayout* RunForm::modelForm() {
    const std::array names{"Ridge", "Lasso", "Least squares", "Logistic", "Baseline"};
    auto* models = new QHBoxLayout;
    for (std::size_t index = 0; index < learners_.size(); ++index) {
        models->addWidget(learners_.at(index) = new QCheckBox(names.at(index)));
        connect(learners_.at(index), &QCheckBox::clicked, this, &RunForm::announce);
    }
    models->addStretch();
    learners_.back()->setToolTip("Always predicts the training mean, or the class shares");
    const auto pair = [](QWidget* first, const QString& caption, QWidget* second) {
        auto* row = new QHBoxLayout;
        row->addWidget(first, 1);
        row->addWidget(captionFor(second, caption));
        row->addWidget(second, 1);
        return row;
    };
    innerSeed_->setPlaceholderText("the same");
    auto* form = new QFormLayout;
    form->addRow("Models", models);
    addRow(form, "&Grid", grid_,
           "The values of alpha or C to try: 0.01,0.1,1, or log:-3:3:13 for 13 steps from 0.001 to 1000");
    form->addRow(captionFor(outerFolds_, "&Outer folds"), pair(outerFolds_, "&Inner folds", innerFolds_));
    addRow(form, "R&epeats", repeats_, "Worth their cost on small data");
    form->addRow(captionFor(seed_, "&Seed"), pair(seed_, "Inner seed", innerSeed_));
    return form;
}

void RunForm::suggestProblem() {
    problem_->setCurrentIndex(static_cast<int>(problemSuggestedBy(columns_[target_->currentIndex()])));
    offerModels();
}

void RunForm::offerModels() {
    const auto problem = static_cast<ProblemType>(problem_->currentIndex());
    const bool classifies = problem == ProblemType::Classification;
    for (std::size_t index = 0; index < learners_.size(); ++index) {
        const auto learner = static_cast<Learner>(index);
        const bool suits = learner == Learner::Baseline || (learner == Learner::Logistic) == classifies;
        learners_.at(index)->setVisible(suits);
        learners_.at(index)->setChecked(suits && learner != Learner::Lasso && learner != Learner::Ols);
    }
    metric_->clear();
    for (const std::string_view name : Keywords<RunMetric>::words) {
        if (problemOf(*fromKeyword<RunMetric>(name)) == problem) {
            metric_->addItem(qs(traitsOf(name).label), qs(name));
        }
    }
    announce();
}

RunOptions RunForm::options() const {
    RunOptions options{.encoding = {columns_[target_->currentIndex()].name,
                                    group_->currentIndex() > 0 ? columns_[group_->currentIndex() - 1].name : "",
                                    preview_->leftOut(), dropIncomplete_->isChecked()},
                       .metric = fromKeyword<RunMetric>(metric_->currentData().toString().toStdString()),
                       .grid = trimmed(grid_->text()),
                       .outerFolds = static_cast<std::size_t>(outerFolds_->value()),
                       .innerFolds = static_cast<std::size_t>(innerFolds_->value()),
                       .repeats = static_cast<std::size_t>(repeats_->value()),
                       .seed = static_cast<std::uint32_t>(seed_->value())};
    if (const auto seed = innerSeed_->value()) {
        options.innerSeed = static_cast<std::uint32_t>(*seed);
    }
    for (std::size_t index = 0; index < learners_.size(); ++index) {
        if (learners_.at(index)->isChecked()) {
            options.learners.push_back(static_cast<Learner>(index));
        }
    }
    return options;
}

std::optional<std::string> RunForm::obstacle() const {
    const RunOptions chosen = options();
    if (chosen.learners.empty()) {
        return "Tick at least one model.";
    }
    return innerSeed_->complaint().isEmpty() ? conflictIn(chosen) : innerSeed_->complaint().toStdString();
}

void RunForm::announce() {
    preview_->setRoles(target_->currentIndex(),
                       group_->currentIndex() > 0 ? std::optional(group_->currentIndex() - 1) : std::nullopt);
    emit changed();
}

} // namespace ncv::ui
