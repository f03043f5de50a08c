#include "ui/run/run_form.h"

#include "core/base/text.h"
#include "core/learn/data/data_notes.h"
#include "core/learn/scoring.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/metrics/metric.h"
#include "core/study/run_record.h"
#include "ui/common/fields.h"
#include "ui/common/labels.h"
#include "ui/common/number_field.h"
#include "ui/common/qt_text.h"
#include "ui/run/data_preview.h"
#include "ui/theme/tokens.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QObject>
#include <QSpinBox>
#include <QStringList>
#include <QVBoxLayout>
#include <Qt>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <limits>
#include <string_view>

namespace ncv::ui {
namespace {

constexpr int mostFolds = 100'000;

QComboBox* columnBox() {
    auto* box = new QComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(16);
    return box;
}

/// A caption in `column`, and the field beside it.
void place(QGridLayout& grid, int row, int column, const QString& caption, QWidget* field, const QString& tip = {},
           int span = 1) {
    field->setToolTip(tip);
    grid.addWidget(captionFor(field, caption), row, column);
    grid.addWidget(field, row, column + 1, 1, span);
}

/// Spelled out, since "1,5" is two values.
QString gridText(std::vector<double> values) {
    constexpr std::size_t mostListed = 4;
    std::ranges::sort(values);
    std::vector<std::string> texts;
    for (const double value : values) {
        texts.push_back(QString::number(value).toStdString());
    }
    const QString count = countText(values.size(), QObject::tr("%1 value"), QObject::tr("%1 values"));
    if (values.size() <= mostListed) {
        return QObject::tr("Tries %1: %2.").arg(count, qs(listInWords(texts)));
    }
    return QObject::tr("Tries %1, from %2 to %3.").arg(count, qs(texts.front()), qs(texts.back()));
}

} // namespace

RunForm::RunForm(QWidget* parent)
    : QWidget(parent),
      preview_(new DataPreview),
      target_(columnBox()),
      problem_(new QComboBox),
      positiveClass_(columnBox()),
      group_(columnBox()),
      dropIncomplete_(new QCheckBox(tr("&Drop incomplete rows"))),
      metric_(new QComboBox),
      grid_(new QLineEdit(qs(defaultGrid))),
      gridValues_(captionLabel()),
      outerFolds_(countBox(2, mostFolds, RunOptions().outerFolds)),
      innerFolds_(countBox(2, mostFolds, RunOptions().innerFolds)),
      repeats_(countBox(1, mostFolds, 1)),
      seed_(countBox(0, std::numeric_limits<int>::max(), 0)),
      innerSeed_(new NumberField({.most = UINT32_MAX, .whole = true, .wanted = tr("a whole number")})) {
    auto* forms = new QGridLayout;
    addDataFields(*forms);
    addModelFields(*forms);
    forms->setColumnMinimumWidth(2, 18);
    forms->setColumnStretch(1, 3);
    forms->setColumnStretch(4, 1);
    forms->setColumnStretch(6, 1);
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

void RunForm::setFile(const DataFile& file) {
    const bool isAsBefore = std::ranges::equal(columns_, file.columns(), [](const DataColumn& a, const DataColumn& b) {
        return a.name == b.name && a.classes == b.classes;
    });
    columns_ = file.columns();
    if (isAsBefore) {
        preview_->setFile(file, DataPreview::Ticks::Keep);
        announce();
    } else {
        preview_->setFile(file, DataPreview::Ticks::Guess);
        suggestColumns();
    }
}

void RunForm::takeChoicesOf(const Study& study) {
    const RunRecord& run = *study.run;
    target_->setCurrentText(qs(run.target));
    problem_->setCurrentIndex(static_cast<int>(study.settings.problem));
    offerModels();
    positiveClass_->setCurrentText(qs(run.positiveClass));
    metric_->setCurrentText(qs(metricLabel(run.metric)));
    group_->setCurrentIndex(std::max(group_->findText(qs(run.group)), 0));
    dropIncomplete_->setChecked(run.droppedRows > 0);
    preview_->leaveOutOnly(run.ignored);

    for (std::size_t index = 0; index < learners_.size(); ++index) {
        const auto isFittedByIt = [&](const Model& model) {
            return model.fitting && model.fitting->learner == keyword(static_cast<Learner>(index));
        };
        learners_.at(index)->setChecked(std::ranges::any_of(study.models, isFittedByIt));
    }
    grid_->setText(qs(run.gridText));
    outerFolds_->setValue(static_cast<int>(run.outerFolds));
    innerFolds_->setValue(static_cast<int>(run.innerFolds));
    repeats_->setValue(static_cast<int>(run.repeats));
    seed_->setValue(static_cast<int>(std::min<std::uint32_t>(run.seed, seed_->maximum())));
    innerSeed_->showValue(run.innerSeed == run.seed ? std::nullopt : std::optional<double>(run.innerSeed));
    announce();
}

void RunForm::leaveOut(const std::string& column) {
    preview_->leaveOut(column);
    announce();
}

void RunForm::dropIncompleteRows() {
    dropIncomplete_->setChecked(true);
    announce();
}

std::optional<int> RunForm::groupColumn() const {
    // The first entry is "Nothing".
    const int entry = group_->currentIndex();
    return entry > 0 ? std::optional(entry - 1) : std::nullopt;
}

void RunForm::suggestColumns() {
    QStringList names;
    std::ranges::transform(columns_, std::back_inserter(names),
                           [](const DataColumn& column) { return qs(column.name); });
    target_->clear();
    target_->addItems(names);
    group_->clear();
    group_->addItems(QStringList{tr("Nothing: rows are independent")} + names);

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

void RunForm::addDataFields(QGridLayout& grid) {
    problem_->addItems({tr("Classification, two classes"), tr("Regression")});
    place(grid, 0, 0, tr("&Target"), target_, tr("The column to predict"));
    place(grid, 1, 0, tr("&Problem"), problem_);
    place(grid, 2, 0, tr("Positive &class"), positiveClass_,
          tr("The class whose odds are modelled, and whose F1 is scored"));
    place(grid, 3, 0, tr("&Metric"), metric_, tr("Chooses the penalty, and scores the folds"));
    place(grid, 4, 0, tr("&Keep together"), group_,
          tr("Rows with the same value here, such as one patient's, never fall on both sides of a split"));
    grid.addWidget(dropIncomplete_, 5, 1);
}

void RunForm::addModelFields(QGridLayout& grid) {
    const std::array names{tr("Ridge"), tr("Lasso"), tr("Least squares"), tr("Logistic"), tr("Baseline")};
    auto* models = new QHBoxLayout;
    for (std::size_t index = 0; index < learners_.size(); ++index) {
        models->addWidget(learners_.at(index) = new QCheckBox(names.at(index)));
        connect(learners_.at(index), &QCheckBox::clicked, this, &RunForm::announce);
    }
    models->addStretch();
    learners_.back()->setToolTip(tr("Always predicts the training mean, or the class shares"));
    innerSeed_->setPlaceholderText(tr("the same"));
    gridValues_->setObjectName("grid values");
    grid.addWidget(plainLabel(tr("Models"), Tone::Muted, Type::Caption), 0, 3);
    grid.addLayout(models, 0, 4, 1, 3);
    place(grid, 1, 3, tr("&Grid"), grid_,
          tr("The values of alpha or C to try: 0.01,0.1,1, or log:-3:3:13 for 13 steps from 0.001 to 1000"), 3);
    grid.addWidget(gridValues_, 2, 4, 1, 3, Qt::AlignTop);
    place(grid, 3, 3, tr("&Outer folds"), outerFolds_);
    place(grid, 3, 5, tr("&Inner folds"), innerFolds_);
    place(grid, 4, 3, tr("R&epeats"), repeats_, tr("Worth their cost on small data"));
    place(grid, 5, 3, tr("&Seed"), seed_);
    place(grid, 5, 5, tr("I&nner seed"), innerSeed_);
}

void RunForm::suggestProblem() {
    const DataColumn& target = columns_[target_->currentIndex()];
    problem_->setCurrentIndex(static_cast<int>(problemSuggestedBy(target)));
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
    const DataColumn& target = columns_[target_->currentIndex()];
    positiveClass_->clear();
    positiveClass_->setEnabled(classifies && !target.classes.empty());
    if (classifies && !target.classes.empty()) {
        positiveClass_->addItems({qs(target.classes.front()), qs(target.classes.back())});
        positiveClass_->setCurrentIndex(static_cast<int>(likelyPositiveClass(target)));
    }
    metric_->clear();
    for (const std::string_view name : Keywords<RunMetric>::words) {
        if (problemOf(*fromKeyword<RunMetric>(name)) == problem) {
            metric_->addItem(qs(metricLabel(name)), qs(name));
        }
    }
    announce();
}

RunOptions RunForm::options() const {
    RunOptions options{.encoding = {.target = columns_[target_->currentIndex()].name},
                       .metric = fromKeyword<RunMetric>(metric_->currentData().toString().toStdString()),
                       .grid = trimmed(grid_->text()),
                       .outerFolds = static_cast<std::size_t>(outerFolds_->value()),
                       .innerFolds = static_cast<std::size_t>(innerFolds_->value()),
                       .repeats = static_cast<std::size_t>(repeats_->value()),
                       .seed = static_cast<std::uint32_t>(seed_->value())};
    options.encoding.ignored = preview_->leftOut();
    options.encoding.dropIncompleteRows = dropIncomplete_->isChecked();
    if (const auto group = groupColumn()) {
        options.encoding.group = columns_[*group].name;
    }
    if (positiveClass_->count() > 0) {
        options.encoding.positiveClass = positiveClass_->currentText().toStdString();
    }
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

std::optional<QString> RunForm::obstacle() const {
    const RunOptions chosen = options();
    if (chosen.learners.empty()) {
        return tr("Tick at least one model.");
    }
    if (!innerSeed_->complaint().isEmpty()) {
        return innerSeed_->complaint();
    }
    if (const auto conflict = conflictIn(chosen)) {
        return qs(conflict->message());
    }
    return std::nullopt;
}

void RunForm::announce() {
    preview_->setRoles(target_->currentIndex(), groupColumn());
    const auto values = parseGrid(trimmed(grid_->text()));
    gridValues_->setText(values ? gridText(*values) : QString());
    emit changed();
}

} // namespace ncv::ui
