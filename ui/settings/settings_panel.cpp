#include "ui/settings/settings_panel.h"

#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/report/number_format.h"
#include "core/report/view.h"
#include "core/stats/folds/summary.h"
#include "core/study/edits/edit.h"
#include "core/study/fold_labels.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/study.h"
#include "ui/common/fields.h"
#include "ui/common/look.h"
#include "ui/common/qt_text.h"
#include "ui/settings/design_change.h"

#include <QApplication>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QPalette>
#include <QSignalBlocker>
#include <QSizePolicy>
#include <QSpinBox>
#include <QString>
#include <QStringList>
#include <QToolButton>
#include <Qt>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <string>
#include <utility>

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

/// By way of its text, since dividing 99.9 by 100 does not give the double that is nearest to 0.999.
double fromPercent(double percent) {
    return *parseNumber(exactText(percent) + "%", DecimalMark::Point);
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
      innerFolds_(
          new NumberField({.least = 2, .most = 1e6, .whole = true, .wanted = tr("a whole number of at least 2")})),
      candidates_(new NumberField({.whole = true, .wanted = tr("a whole number")})),
      level_(
          new NumberField({.least = 50, .most = 99.9999, .wanted = tr("a percentage from 50 to 99.9999, such as 95")})),
      z_(new NumberField({.least = 0.5, .most = 7, .wanted = tr("a number from 0.5 to 7, such as 1.96")})),
      ratio_(new NumberField({.least = 1e-6, .most = 1e6, .wanted = tr("a number above 0, such as 0.25")})),
      rope_(new NumberField({.most = limits::score, .wanted = tr("a number of at least 0")})),
      nonNested_(new QLineEdit),
      more_(new QToolButton),
      complaints_(wrappingLabel({}, Tone::Error)) {
    arrange();
    setUpFields();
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
    // Each row has room for three fields with their captions.
    constexpr int gridColumns = 6;
    int row = 0;
    int column = 0;
    bool isRare = false;
    const auto place = [&](QWidget* field, const QString& caption, const QString& tip, int span = 1) {
        QLabel* label = captionFor(field, caption);
        field->setToolTip(tip);
        field->setWhatsThis(tip);
        grid->addWidget(label, row, column, Qt::AlignRight);
        grid->addWidget(field, row, column + 1, 1, span);
        column += 1 + span;
        if (isRare) {
            rareWidgets_ << label << field;
        }
    };
    const auto nextRow = [&] {
        ++row;
        column = 0;
    };

    place(title_, tr("&Title"), tr("Heads the report"), gridColumns - 1);
    nextRow();
    place(problem_, tr("Prob&lem"), tr("Decides which metrics the list offers"));
    place(metric_, tr("&Metric"), tr("Choose one, or type any name"));
    place(direction_, tr("&Better"), tr("Whether a higher or a lower score is better"));
    nextRow();
    place(outerFolds_, tr("&Outer folds"), tr("The number of folds in one repeat"));
    place(innerFolds_, tr("&Inner folds"), tr("With the candidates, gives the number of fits"));
    place(candidates_, tr("C&andidates"), tr("How many settings each inner search tried"));
    nextRow();
    place(level_, tr("&Confidence %"), tr("The level of the intervals"));
    place(z_, tr("or &z"), tr("A typed z, such as 1.96, sets the level"));
    grid->addWidget(more_, row, column, 1, 2, Qt::AlignRight);

    isRare = true;
    nextRow();
    place(repeats_, tr("&Repeats"), tr("How often the whole cross-validation was run on new splits"));
    place(ratio_, tr("Test/trai&n"), tr("For random splits: test rows divided by training rows, such as 0.25"));
    nextRow();
    place(nonNested_, tr("Non-neste&d"), tr("The best score of one search on all the data, with no outer loop"));
    place(rope_, tr("RO&PE"),
          tr("Region of practical equivalence: models closer than this, in the metric's units, count as equal"));
    nextRow();
    grid->addWidget(complaints_, row, 0, 1, gridColumns);

    grid->setColumnStretch(1, 3);
    grid->setColumnStretch(3, 5); // The metric's name is the longest.
    grid->setColumnStretch(5, 3);
}

void SettingsPanel::setUpFields() {

    z_->setAccessibleName(tr("z"));
    title_->setPlaceholderText(tr("Nested cross-validation"));
    problem_->addItems({tr("Classification"), tr("Regression")});
    direction_->addItems({tr("Higher"), tr("Lower")});
    metric_->setEditable(true);
    metric_->setInsertPolicy(QComboBox::NoInsert);
    metric_->setCompleter(nullptr); // It would turn a typed "R" into "Recall".
    metric_->setMaxVisibleItems(20);
    metric_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    metric_->setMinimumContentsLength(11);
    metric_->lineEdit()->setPlaceholderText(tr("Score"));
    nonNested_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    for (QLineEdit* optional : std::initializer_list<QLineEdit*>{innerFolds_, candidates_, nonNested_}) {
        optional->setPlaceholderText(tr("optional"));
    }
    ratio_->setPlaceholderText(tr("K-fold"));
    rope_->setPlaceholderText("0");
    more_->setCheckable(true);
    more_->setAutoRaise(true);
    more_->setAccessibleName(tr("More settings"));
    connect(more_, &QToolButton::toggled, this, &SettingsPanel::showRareSettings);
}

void SettingsPanel::connectMetric() {
    connect(title_, &QLineEdit::textEdited, this, [this](const QString& text) {
        document_.edit(tr("Title"), [&](StudyEditor& editor) { editor.settings().title = trimmed(text); }, merge);
    });
    connect(problem_, &QComboBox::activated, this, [this](int index) {
        document_.edit(tr("Problem type"),
                       [&](StudyEditor& editor) { editor.settings().problem = static_cast<ProblemType>(index); });
    });
    connect(metric_, &QComboBox::activated, this, &SettingsPanel::renameMetric);
    connect(metric_->lineEdit(), &QLineEdit::textEdited, this, &SettingsPanel::renameMetric);
    connect(direction_, &QComboBox::activated, this, [this](int index) {
        document_.edit(tr("Direction"), [&](StudyEditor& editor) {
            editor.metric(document_.current().metric).chosenDirection = static_cast<Direction>(index);
        });
    });
    connect(nonNested_, &QLineEdit::textEdited, this, [this](const QString& text) {
        const Cell cell = shownNonNested_ = typedScoreCell(trimmed(text), typingHabit());
        document_.edit(
            tr("Non-nested score"), [&](StudyEditor& editor) { editor.setNonNested(document_.current(), cell); },
            merge);
    });
}

void SettingsPanel::connectNumbers() {
    using Value = std::optional<double>;
    const auto bind = [this](NumberField* field, const QString& text, auto set) {
        connect(field, &NumberField::entered, this, [=, this](Value value) {
            document_.edit(text, [&](StudyEditor& editor) { set(editor, value); }, merge);
        });
        connect(field, &NumberField::complaintChanged, this, &SettingsPanel::showComplaints);
    };
    bind(innerFolds_, tr("Inner folds"),
         [](StudyEditor& editor, Value value) { editor.settings().innerFolds = asWhole(value); });
    bind(candidates_, tr("Candidates"),
         [this](StudyEditor& editor, Value value) { editor.setCandidates(document_.current().model, asWhole(value)); });
    bind(z_, tr("z"), [](StudyEditor& editor, Value value) { editor.settings().z = value; });
    bind(ratio_, tr("Test/train ratio"),
         [](StudyEditor& editor, Value value) { editor.settings().testTrainRatio = value; });
    bind(rope_, tr("ROPE"), [this](StudyEditor& editor, Value value) {
        editor.metric(document_.current().metric).rope = value.value_or(0);
    });
    bind(level_, tr("Confidence level"), [](StudyEditor& editor, Value value) {
        Settings& settings = editor.settings();
        settings.level = value ? fromPercent(*value) : Settings().level;
        settings.z.reset();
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
        tr("Metric"),
        [&](StudyEditor& editor) {
            Metric& metric = editor.metric(document_.current().metric);
            if (name == metric.name) {
                return;
            }
            metric.rename(name);
            if (metric.kind.direction) {
                metric.chosenDirection.reset();
            }
            if (metric.kind.problem) {
                editor.settings().problem = *metric.kind.problem;
            }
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
    const std::string& name = isMetricOfRun(document_) ? document_.metricAnalysis().label : document_.metric().name;
    if (relisted || trimmed(metric_->currentText()) != name) {
        metric_->setCurrentIndex(metric_->findText(qs(name)));
        metric_->setEditText(qs(name));
        metric_->lineEdit()->setCursorPosition(0);
    }
    direction_->setCurrentIndex(static_cast<int>(document_.metricAnalysis().direction));

    if (rope_->value().value_or(0) != document_.metric().rope) {
        rope_->showValue(document_.metric().rope);
    }
}

void SettingsPanel::followNonNested() {
    const Cell& nonNested = document_.series().nonNested;
    if (std::exchange(shownNonNested_, nonNested) != nonNested) {
        constexpr std::size_t longestExactText = 10; // More would not fit in the field.
        QString text = qs(nonNested.text());
        if (nonNested.number() && nonNested.text().size() > longestExactText) {
            text = qs(document_.view(Rounding::FromData).format(nonNested.number())).remove(',');
        }
        nonNested_->setText(text);
        nonNested_->setCursorPosition(0);
    }
    markInvalid(nonNested_, nonNested.isInvalid());
}

void SettingsPanel::lockWhatWasRun() {
    const bool locked = isMetricOfRun(document_);
    for (QWidget* field : std::initializer_list<QWidget*>{problem_, metric_, direction_, innerFolds_, candidates_}) {
        const bool isFree = !locked || (field == candidates_ && !document_.model().fitting);
        if (field->isEnabled() != isFree) {
            const QString remark = tr("Set by the run. To change it, run again with Ctrl+R");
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
    more_->setText(shown ? tr("Fewer ▴") : tr("More ▾"));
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
