#include "ui/settings/settings_panel.h"

#include "core/base/limits.h"
#include "ui/common/fields.h"
#include "ui/common/look.h"
#include "ui/common/qt_text.h"
#include "ui/settings/design_change.h"

#include <QApplication>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QSignalBlocker>
#include <QSizePolicy>
#include <QSpinBox>
#include <QToolButton>

#include <cmath>

namespace ncv::ui {
namespace {

constexpr auto merge = Document::Merge::WithSameText;

std::optional<int> asWhole(std::optional<double> value) {
    return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
}

QSpinBox* designBox() {
    QSpinBox* box = countBox(1, limits::rows, 1);
    box->setKeyboardTracking(false); // Or typing "12" would pass through 1, and ask to drop folds.
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return box;
}

bool isMetricOfRun(const Document& document) {
    const Study& study = document.study();
    return study.run && metricKey(study.run->metric) == metricKey(document.metric().name) &&
           std::ranges::any_of(study.models, [](const Model& model) { return model.fitting.has_value(); });
}

/// A percentage with no rounding error in its last digits.
double asPercent(double level) {
    return std::round(level * 1e10) / 1e8;
}

} // namespace

SettingsPanel::SettingsPanel(Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      title_(new QLineEdit),
      problem_(new QComboBox),
      metric_(new QComboBox),
      direction_(new QComboBox),
      outerFolds_(designBox()),
      repeats_(designBox()),
      innerFolds_(new NumberField({2, 1e6, true, "a whole number of at least 2"})),
      candidates_(new NumberField({0, 1e9, true, "a whole number"})),
      level_(new NumberField({50, 99.9999, false, "a percentage from 50 to 99.9999, such as 95"})),
      z_(new NumberField({0.5, 7, false, "a number from 0.5 to 7, such as 1.96"})),
      ratio_(new NumberField({1e-6, 1e6, false, "a number above 0, such as 0.25"})),
      rope_(new NumberField({0, limits::score, false, "a number of at least 0"})),
      nonNested_(new QLineEdit),
      more_(new QToolButton),
      complaints_(wrappingLabel({}, Tone::Error)) {
    arrange();
    connectMetric();
    connectNumbers();
    for (QWidget* field : findChildren<QWidget*>()) {
        leaveUndoToTheStudy(field);
    }
    connect(&document, &Document::changed, this, &SettingsPanel::follow);
    connect(&document, &Document::started, this, [this] {
        std::ranges::for_each(findChildren<NumberField*>(), &NumberField::dropInvalidText);
        follow();
    });
    showRareSettings(false);
    showComplaints();
    follow();
}

void SettingsPanel::arrange() {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    const auto place = [&](QWidget* field, const QString& caption, const QString& tip, int row, int slot,
                           int span = 1) {
        QLabel* label = captionFor(field, caption);
        field->setToolTip(tip);
        field->setWhatsThis(tip);
        grid->addWidget(label, row, 2 * slot, Qt::AlignRight);
        grid->addWidget(field, row, 2 * slot + 1, 1, span);
        if (row > 3) {
            rareWidgets_ << label << field;
        }
    };
    place(title_, "&Title", "Heads the report", 0, 0, 5);
    place(problem_, "Prob&lem", "Decides which metrics the list offers", 1, 0);
    place(metric_, "&Metric", "Choose one, or type any name", 1, 1);
    place(direction_, "&Better", "Whether a higher or a lower score is better", 1, 2);
    place(outerFolds_, "&Outer folds", "The number of folds in one repeat", 2, 0);
    place(innerFolds_, "&Inner folds", "With the candidates, gives the number of fits", 2, 1);
    place(candidates_, "C&andidates", "How many settings each inner search tried", 2, 2);
    place(level_, "&Confidence %", "The level of the intervals", 3, 0);
    place(z_, "or &z", "A typed z, such as 1.96, sets the level", 3, 1);
    grid->addWidget(more_, 3, 4, 1, 2, Qt::AlignRight);
    place(repeats_, "&Repeats", "How often the whole cross-validation was run on new splits", 4, 0);
    place(ratio_, "Test/trai&n", "For random splits: test rows divided by training rows, such as 0.25", 4, 1);
    place(nonNested_, "Non-neste&d", "The best score of one search on all the data, with no outer loop", 5, 0);
    place(rope_, "RO&PE",
          "Region of practical equivalence: models closer than this, in the metric's units, count as equal", 5, 1);
    grid->addWidget(complaints_, 6, 0, 1, 6);
    for (const int column : {1, 3, 5}) {
        grid->setColumnStretch(column, column == 3 ? 5 : 3);
    }

    z_->setAccessibleName("z");
    title_->setPlaceholderText("Nested cross-validation");
    problem_->addItems({"Classification", "Regression"});
    direction_->addItems({"Higher", "Lower"});
    metric_->setEditable(true);
    metric_->setInsertPolicy(QComboBox::NoInsert);
    metric_->setCompleter(nullptr); // It would turn a typed "R" into "Recall".
    metric_->setMaxVisibleItems(20);
    metric_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    metric_->setMinimumContentsLength(11);
    metric_->lineEdit()->setPlaceholderText("Score");
    nonNested_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    for (QLineEdit* optional : std::initializer_list<QLineEdit*>{innerFolds_, candidates_, nonNested_}) {
        optional->setPlaceholderText("optional");
    }
    ratio_->setPlaceholderText("K-fold");
    rope_->setPlaceholderText("0");
    more_->setCheckable(true);
    more_->setAutoRaise(true);
    more_->setAccessibleName("More settings");
    connect(more_, &QToolButton::toggled, this, &SettingsPanel::showRareSettings);
}

void SettingsPanel::connectMetric() {
    connect(title_, &QLineEdit::textEdited, this, [this](const QString& text) {
        document_.edit("Title", [&](Study& study) { study.settings.title = trimmed(text); }, merge);
    });
    connect(problem_, &QComboBox::activated, this, [this](int index) {
        document_.edit("Problem type", [&](Study& study) { study.settings.problem = static_cast<ProblemType>(index); });
    });
    connect(metric_, &QComboBox::activated, this, &SettingsPanel::renameMetric);
    connect(metric_->lineEdit(), &QLineEdit::textEdited, this, &SettingsPanel::renameMetric);
    connect(direction_, &QComboBox::activated, this, [this](int index) {
        document_.edit("Direction", [&](Study& study) {
            study.metrics[document_.current().metric].direction = static_cast<Direction>(index);
        });
    });
    connect(nonNested_, &QLineEdit::textEdited, this, [this](const QString& text) {
        const Cell cell = shownNonNested_ = typedScoreCell(trimmed(text), typingHabit());
        document_.editModel(
            "Non-nested score", [&](Model& model) { model.series[document_.current().metric].nonNested = cell; },
            merge);
    });
}

void SettingsPanel::connectNumbers() {
    using Value = std::optional<double>;
    const auto bind = [this](NumberField* field, const QString& text, auto set) {
        connect(field, &NumberField::entered, this,
                [=, this](Value value) { document_.edit(text, [&](Study& study) { set(study, value); }, merge); });
        connect(field, &NumberField::complaintChanged, this, &SettingsPanel::showComplaints);
    };
    bind(innerFolds_, "Inner folds", [](Study& study, Value value) { study.settings.innerFolds = asWhole(value); });
    bind(candidates_, "Candidates",
         [this](Study& study, Value value) { study.models[document_.current().model].candidates = asWhole(value); });
    bind(z_, "z", [](Study& study, Value value) { study.settings.z = value; });
    bind(ratio_, "Test/train ratio", [](Study& study, Value value) { study.settings.testTrainRatio = value; });
    bind(rope_, "ROPE",
         [this](Study& study, Value value) { study.metrics[document_.current().metric].rope = value.value_or(0); });
    bind(level_, "Confidence level", [](Study& study, Value value) {
        study.settings.level = value ? *parseNumber(exactText(*value) + "%", DecimalMark::Point) : Settings().level;
        study.settings.z.reset();
    });
    connect(z_, &NumberField::entered, level_, &NumberField::dropInvalidText);
    connect(level_, &NumberField::entered, z_, &NumberField::dropInvalidText);
    for (QSpinBox* box : {outerFolds_, repeats_}) {
        // Queued, because a question asked while the spin button is still held would make it repeat.
        connect(box, &QSpinBox::valueChanged, this, &SettingsPanel::changeDesign, Qt::QueuedConnection);
    }
}

void SettingsPanel::renameMetric() {
    const std::string name = trimmed(metric_->currentText());
    document_.edit(
        "Metric",
        [&](Study& study) {
            Metric& metric = study.metrics[document_.current().metric];
            if (name != metric.name && traitsOf(name).direction) {
                metric.direction.reset();
            }
            metric.name = name;
            study.settings.problem = traitsOf(name).problem.value_or(study.settings.problem);
        },
        merge);
}

void SettingsPanel::changeDesign() {
    changeShape(document_,
                {static_cast<std::size_t>(outerFolds_->value()), static_cast<std::size_t>(repeats_->value())}, this);
    follow();
}

void SettingsPanel::followMetric() {
    const ProblemType problem = document_.study().settings.problem;
    problem_->setCurrentIndex(static_cast<int>(problem));
    const bool relisted = std::exchange(listedProblem_, problem) != problem;
    if (relisted) {
        metric_->clear();
        for (const std::string& name : commonMetrics(problem)) {
            metric_->addItem(qs(name));
        }
    }
    const std::string& name = isMetricOfRun(document_)
                                  ? document_.analysis().metrics[document_.current().metric].traits.label
                                  : document_.metric().name;
    if (relisted || trimmed(metric_->currentText()) != name) {
        metric_->setCurrentIndex(metric_->findText(qs(name)));
        metric_->setEditText(qs(name));
        metric_->lineEdit()->setCursorPosition(0);
    }
    direction_->setCurrentIndex(static_cast<int>(document_.analysis().metrics[document_.current().metric].direction));

    if (rope_->value().value_or(0) != document_.metric().rope) {
        rope_->showValue(document_.metric().rope);
    }
}

void SettingsPanel::followNonNested() {
    const Cell& nonNested = document_.series().nonNested;
    if (std::exchange(shownNonNested_, nonNested) != nonNested) {
        const bool isLong = nonNested.number() && nonNested.text().size() > 10;
        nonNested_->setText(isLong ? qs(document_.view().format(nonNested.number())).remove(',')
                                   : qs(nonNested.text()));
        nonNested_->setCursorPosition(0);
    }
    markInvalid(nonNested_, nonNested.isInvalid());
}

void SettingsPanel::lockWhatWasRun() {
    const bool locked = isMetricOfRun(document_);
    for (QWidget* field : std::initializer_list<QWidget*>{problem_, metric_, direction_, innerFolds_, candidates_}) {
        const bool isFree = !locked || (field == candidates_ && !document_.model().fitting);
        if (field->isEnabled() != isFree) {
            constexpr auto remark = "Set by the run. To change it, run again with Ctrl+R";
            QPalette legible; // The style would all but hide a value that still counts.
            for (const auto role : {QPalette::Text, QPalette::ButtonText}) {
                legible.setColor(QPalette::Disabled, role, mutedColour(QApplication::palette()));
            }
            field->setPalette(legible);
            field->setEnabled(isFree);
            field->setToolTip(isFree ? field->whatsThis() : remark);
        }
    }
}

void SettingsPanel::follow() {
    const Settings& settings = document_.study().settings;
    const Confidence confidence = document_.analysis().confidence;
    if (trimmed(title_->text()) != settings.title) {
        title_->setText(qs(settings.title));
        title_->setCursorPosition(0);
    }
    followMetric();
    followNonNested();
    lockWhatWasRun();
    const Shape shape = shapeOf(document_.model().folds);
    for (const auto& [box, value] : {std::pair{outerFolds_, shape.folds}, {repeats_, shape.repeats}}) {
        const QSignalBlocker quiet(box);
        box->setValue(static_cast<int>(value));
    }
    innerFolds_->showValue(settings.innerFolds);
    candidates_->showValue(document_.model().candidates);
    ratio_->showValue(settings.testTrainRatio);
    z_->showValue(settings.z);
    z_->setPlaceholderText(qs(fixedText(confidence.z, 3)));
    level_->setPlaceholderText(qs(levelText(confidence.level)).remove('%'));
    const bool emptiedToDefault = !level_->value() && settings.level == Settings().level && level_->isModified();
    level_->showValue(settings.z || emptiedToDefault ? std::nullopt : std::optional(asPercent(settings.level)));

    const bool hasRareValues = shape.repeats > 1 || settings.testTrainRatio ||
                               !document_.series().nonNested.isEmpty() || document_.study().models.size() > 1;
    if (!std::exchange(hadRareValues_, hasRareValues) && hasRareValues) {
        more_->setChecked(true);
    }
}

void SettingsPanel::showRareSettings(bool shown) {
    more_->setText(shown ? "Fewer ▴" : "More ▾");
    for (QWidget* widget : std::as_const(rareWidgets_)) {
        widget->setVisible(shown);
    }
}

void SettingsPanel::showComplaints() {
    QStringList all;
    for (const NumberField* field : findChildren<NumberField*>()) {
        all << field->complaint();
    }
    all.removeAll(QString());
    complaints_->setText(all.join('\n'));
    complaints_->setVisible(!all.isEmpty());
}

} // namespace ncv::ui
