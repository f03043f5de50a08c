#include "ui/run/run_dialog.h"

#include "core/engine/data_notes.h"
#include "core/engine/nested_cv.h"
#include "core/read/cancellation.h"
#include "core/study/limits.h"
#include "core/study/metric_catalogue.h"
#include "ui/common/look.h"
#include "ui/common/qt_text.h"
#include "ui/run/data_preview.h"
#include "ui/settings/number_field.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QRegularExpression>
#include <QSpinBox>

namespace ncv::ui {
namespace {

constexpr int progressSteps = 1000;

QSpinBox* countBox(int least, std::size_t value, int most = 100'000) {
    auto* box = new QSpinBox;
    box->setRange(least, most);
    box->setValue(static_cast<int>(value));
    return box;
}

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

RunDialog::RunDialog(QWidget* parent)
    : QDialog(parent),
      inputs_(new QWidget),
      heading_(wrappingLabel()),
      sheet_(new QComboBox),
      preview_(new DataPreview),
      target_(columnBox()),
      problem_(new QComboBox),
      group_(columnBox()),
      dropIncomplete_(new QCheckBox("&Drop incomplete rows")),
      metric_(new QComboBox),
      grid_(new QLineEdit(qs(defaultGrid))),
      outerFolds_(countBox(2, RunOptions().outerFolds)),
      innerFolds_(countBox(2, RunOptions().innerFolds)),
      repeats_(countBox(1, 1)),
      seed_(countBox(0, 0, std::numeric_limits<int>::max())),
      innerSeed_(new NumberField({0, UINT32_MAX, true, "a whole number"})),
      error_(wrappingLabel({}, Tone::Error)),
      fits_(plainLabel()),
      progress_(new QProgressBar) {
    setWindowTitle("Run on data");
    setModal(true);
    heading_->setFont(scaled(font(), 1.05, QFont::Bold));
    sheet_->setAccessibleName("Sheet");
    error_->setObjectName("error");
    fits_->setObjectName("fits");
    progress_->setAccessibleName("Progress");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    run_ = buttons->addButton("&Run", QDialogButtonBox::AcceptRole);

    auto* top = new QHBoxLayout;
    top->addWidget(heading_, 1);
    top->addWidget(sheet_);
    auto* forms = new QHBoxLayout;
    forms->setSpacing(24);
    forms->addLayout(dataForm(), 1);
    forms->addLayout(modelForm(), 1);
    auto* inputColumn = new QVBoxLayout(inputs_);
    inputColumn->setContentsMargins({});
    inputColumn->addLayout(top);
    inputColumn->addWidget(preview_, 1);
    inputColumn->addLayout(forms);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(fits_);
    bottom->addWidget(progress_, 1);
    bottom->addWidget(buttons);
    auto* column = new QVBoxLayout(this);
    column->addWidget(inputs_, 1);
    column->addWidget(error_);
    column->addLayout(bottom);
    resize(880, 620);

    connect(buttons, &QDialogButtonBox::accepted, this, &RunDialog::run);
    connect(buttons, &QDialogButtonBox::rejected, this, &RunDialog::reject);
    connect(sheet_, &QComboBox::textActivated, this, [this](const QString& name) { load(path_, name.toStdString()); });
    connect(target_, &QComboBox::activated, this, &RunDialog::suggestProblem);
    connect(problem_, &QComboBox::activated, this, &RunDialog::offerModels);
    connect(group_, &QComboBox::activated, this, &RunDialog::describeRun);
    connect(grid_, &QLineEdit::textEdited, this, &RunDialog::describeRun);
    connect(innerSeed_, &NumberField::entered, this, &RunDialog::describeRun);
    for (QSpinBox* box : {outerFolds_, innerFolds_, repeats_}) {
        connect(box, &QSpinBox::valueChanged, this, &RunDialog::describeRun);
    }
    connect(&job_, &Job::runningChanged, this, &RunDialog::showBusy);
    connect(&job_, &Job::failed, this, &RunDialog::showError);
}

QLayout* RunDialog::dataForm() {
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

QLayout* RunDialog::modelForm() {
    const std::array names{"Ridge", "Lasso", "Least squares", "Logistic", "Baseline"};
    auto* models = new QHBoxLayout;
    for (std::size_t index = 0; index < learners_.size(); ++index) {
        models->addWidget(learners_.at(index) = new QCheckBox(names.at(index)));
        connect(learners_.at(index), &QCheckBox::clicked, this, &RunDialog::describeRun);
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

void RunDialog::load(const QString& path, const std::optional<std::string>& sheet) {
    path_ = path;
    file_.reset();
    preview_->clear();
    heading_->setText("Reading " + QFileInfo(path).fileName() + "…");
    showError({});
    progress_->setRange(0, 0);
    job_.start(
        [path, sheet](const std::stop_token& stop) {
            const CancellationScope scope(stop);
            return attempt([&] {
                return orRefuse(DataFile::open(
                    orRefuse(loadFile(QFile::encodeName(path).toStdString(), limits::dataBytes)), sheet));
            });
        },
        [this](Result<DataFile> file) {
            heading_->setText(QFileInfo(path_).fileName());
            file ? adopt(std::make_shared<DataFile>(std::move(*file))) : showError(qs(file.error().message));
        });
}

void RunDialog::adopt(std::shared_ptr<const DataFile> file) {
    file_ = std::move(file);
    const std::vector<DataColumn>& columns = file_->columns();
    heading_->setText(heading_->text() + qs(cat(": about ", counted(file_->rowEstimate() - 1, "row"), ", ",
                                                counted(columns.size(), "column"))));
    preview_->setFile(*file_);
    sheet_->clear();
    std::ranges::for_each(file_->sheets(), [&](const std::string& name) { sheet_->addItem(qs(name)); });
    sheet_->setCurrentText(qs(file_->sheet()));
    sheet_->setVisible(sheet_->count() > 1);
    QStringList names;
    std::ranges::transform(columns, std::back_inserter(names),
                           [](const DataColumn& column) { return qs(column.name); });
    target_->clear();
    target_->addItems(names);
    group_->clear();
    group_->addItems(QStringList{"Nothing: rows are independent"} + names);
    const auto usual = std::ranges::find_if(columns, [](const DataColumn& c) {
        return isOneOf(lowerCase(c.name), "target|outcome|label|class|y|response|diagnosis");
    });
    target_->setCurrentIndex(static_cast<int>(std::min(usual, columns.end() - 1) - columns.begin()));
    if (const auto unit = std::ranges::find_if(columns, suggestsGroups); unit != columns.end()) {
        group_->setCurrentIndex(static_cast<int>(unit - columns.begin()) + 1);
    }
    dropIncomplete_->setChecked(false);
    suggestProblem();
    showBusy(false);
    target_->setFocus();
}

void RunDialog::suggestProblem() {
    problem_->setCurrentIndex(static_cast<int>(problemSuggestedBy(file_->columns()[target_->currentIndex()])));
    offerModels();
}

void RunDialog::offerModels() {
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
    describeRun();
}

RunOptions RunDialog::options() const {
    const std::vector<DataColumn>& columns = file_->columns();
    RunOptions options{.encoding = {columns[target_->currentIndex()].name,
                                    group_->currentIndex() > 0 ? columns[group_->currentIndex() - 1].name : "",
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

void RunDialog::describeRun() {
    preview_->setRoles(target_->currentIndex(),
                       group_->currentIndex() > 0 ? std::optional(group_->currentIndex() - 1) : std::nullopt);
    const RunOptions chosen = options();
    const QString obstacle = chosen.learners.empty()
                                 ? "Tick at least one model."
                                 : qs(conflictIn(chosen).value_or(innerSeed_->complaint().toStdString()));
    showError(obstacle);
    fits_->setText(obstacle.isEmpty() ? qs(counted(fitsFor(chosen), "model fit")) : QString());
    run_->setEnabled(obstacle.isEmpty());
    run_->setDefault(true);
}

void RunDialog::run() {
    showError({});
    progress_->setRange(0, progressSteps);
    progress_->setValue(0);
    job_.start(
        [file = file_, chosen = options(), bar = progress_](const std::stop_token& stop) {
            const auto onProgress = [&](double share) {
                QMetaObject::invokeMethod(
                    bar,
                    [bar, stop, share] {
                        bar->setValue(std::max(bar->value(),
                                               stop.stop_requested() ? 0 : static_cast<int>(share * progressSteps)));
                    },
                    Qt::QueuedConnection);
            };
            return runNestedCv(*file, chosen, {stop, onProgress});
        },
        [this](const Result<Study>& study) {
            if (study) {
                accept();
                emit completed(*study);
            } else {
                static const QRegularExpression option(R"( \(--[a-z-]+\)| with --ignore ".*")");
                showError(qs(study.error().message).remove(option));
            }
        });
}

/// During a run, Cancel only stops the run.
void RunDialog::reject() {
    const bool stays = job_.isRunning() && file_;
    job_.cancel();
    if (!stays) {
        QDialog::reject();
    }
}

void RunDialog::showBusy(bool busy) {
    inputs_->setEnabled(!busy && file_);
    run_->setEnabled(!busy && file_);
    run_->setDefault(true);
    progress_->setVisible(busy);
}

void RunDialog::showError(const QString& message) {
    error_->setText(message);
    error_->setVisible(!message.isEmpty());
}

} // namespace ncv::ui
