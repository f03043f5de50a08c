#include "ui/settings/settings_panel.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/report/number_format.h"
#include "core/report/view.h"
#include "core/stats/folds/summary.h"
#include "core/study/edits/edit.h"
#include "core/study/fold_labels.h"
#include "core/study/metrics/metric.h"
#include "core/study/predictions/fold_scores.h"
#include "core/study/study.h"
#include "ui/common/layouts.h"
#include "ui/common/qt_text.h"
#include "ui/settings/design_change.h"

#include <QAbstractSpinBox>
#include <QComboBox>
#include <QFont>
#include <QScopedValueRollback>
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
#include <optional>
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
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    return box;
}

/// A field under its caption. Those of a row share its width as their weights say.
LayoutPart fieldOfRow(QWidget* field, const QString& caption, const QString& tip, int weight = 1) {
    QWidget* both = captioned(field, caption, tip);
    both->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    field->setMinimumWidth(1);
    return {both, weight};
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
      metric_(new MetricBox(document)),
      sameSplits_(narrowableBox({tr("Detected from the scores"), tr("New splits"), tr("Seeds on the same folds")})),
      outerFolds_(designBox()),
      repeats_(designBox()),
      innerFolds_(
          new NumberField({.least = 2, .most = 1e6, .whole = true, .wanted = tr("a whole number of at least 2")})),
      level_(new NumberField(
          {.least = 50, .most = 99.9999, .wanted = tr("a percentage from 50 to 99.9999, such as 95"), .unit = "%"})) {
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
    scoringRow_ = rowOf({fieldOfRow(problem_, tr("Prob&lem"), tr("Decides which names of metrics are offered"), 14),
                         fieldOfRow(metric_, tr("&Metric"), tr("The metric that the table and the results show"), 14),
                         aligned(pencil_, Qt::AlignBottom),
                         fieldOfRow(level_, tr("Level"), tr("The confidence level of the intervals"), 6)});
    designRow_ =
        rowOf({fieldOfRow(outerFolds_, tr("&Outer folds"), tr("The number of folds in one repeat")),
               fieldOfRow(repeats_, tr("&Repeats"), tr("How often the whole cross-validation was run on new splits")),
               fieldOfRow(innerFolds_, tr("&Inner folds"),
                          tr("The number of folds in each inner search, used to count the fits")),
               fieldOfRow(candidates_, tr("C&andidates"), tr("How many settings each inner search tried")),
               Gap{space::close}, aligned(more_, Qt::AlignBottom)});
    QLayout* origin = rowOf({fieldOfRow(heldOut_, tr("The predictions are"),
                                        tr("Out of fold, the intervals are wider, since folds share training rows"))});
    QLayout* rare = rowOf(
        {fieldOfRow(direction_, tr("&Better"), tr("Whether a higher or a lower score is better")),
         fieldOfRow(ratio_, tr("Test/trai&n"),
                    tr("For random splits: test rows divided by training rows, such as 0.25")),
         fieldOfRow(nonNested_, tr("Non-neste&d"),
                    tr("The best score of one search on all the data, with no outer loop")),
         fieldOfRow(
             rope_, tr("RO&PE"),
             tr("Region of practical equivalence: models closer than this, in the metric's units, count as equal"))});
    QLayout* rarer = rowOf({fieldOfRow(z_, tr("&z"), tr("A typed z, such as 1.96, sets the level")),
                            fieldOfRow(sameSplits_, tr("Repeats are"),
                                       tr("Seeds on the same folds test no new rows, so they are averaged"), 3)});
    rareSettings_->setLayout(columnOf({rare, rarer}, space::related));
    setLayout(columnOf({title_, scoringRow_, designRow_, origin, rareSettings_, complaints_}, space::related,
                       inset(space::apart, space::related)));
}

void SettingsPanel::setUpFields() {
    z_->setAccessibleName(tr("z"));
    title_->setAccessibleName(tr("Title"));
    title_->setPlaceholderText(tr("Untitled study"));
    title_->setFont(fontOf(Type::Heading, QFont::Medium));
    ratio_->setPlaceholderText(tr("K-fold"));
    rope_->setPlaceholderText("0");
    setEmphasis(pencil_, Emphasis::Outlined);

    // The title and the level have no letter to underline, so their keys are given here.
    addAction({}, Qt::ALT | Qt::Key_T, title_, [this] { title_->setFocus(Qt::ShortcutFocusReason); });
    addAction({}, Qt::ALT | Qt::Key_C, level_, [this] { level_->setFocus(Qt::ShortcutFocusReason); });

    more_->setCheckable(true);
    connect(more_, &QToolButton::toggled, this, &SettingsPanel::showRareSettings);
}

void SettingsPanel::finishTyping() {
    if (outerFolds_->hasFocus() || repeats_->hasFocus()) {
        outerFolds_->interpretText();
        repeats_->interpretText();
        changeDesign();
    }
}

void SettingsPanel::connectMetric() {
    connect(title_, &QLineEdit::textEdited, this, [this](const QString& text) {
        document_.edit(tr("Title"), [&](StudyEditor& editor) { editor.settings().title = trimmed(text); }, merge);
    });
    connect(problem_, &QComboBox::activated, this, [this](int index) {
        document_.edit(tr("Problem type"),
                       [&](StudyEditor& editor) { editor.settings().problem = static_cast<ProblemType>(index); });
    });
    connect(sameSplits_, &QComboBox::activated, this, [this](int index) {
        document_.edit(tr("Kind of repeats"), [&](StudyEditor& editor) {
            editor.settings().sameSplits = index == 0 ? std::nullopt : std::optional(index == 2);
        });
    });
    connect(heldOut_, &QComboBox::activated, this, [this](int index) {
        if (Result<Study> study = withHeldOut(document_.study(), static_cast<HeldOut>(index))) {
            document_.replace(tr("Kind of predictions"), std::move(*study), document_.current());
        }
    });
    connect(pencil_, &QToolButton::clicked, this, [this] { editMetric(document_, this); });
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

void SettingsPanel::changeDesign() {
    // A question that is open lets the queued signal of the same change arrive.
    if (isChangingDesign_) {
        return;
    }
    const QScopedValueRollback guard(isChangingDesign_, true);
    changeShape(document_,
                {static_cast<std::size_t>(outerFolds_->value()), static_cast<std::size_t>(repeats_->value())}, this);
    follow();
}

void SettingsPanel::followMetric() {
    problem_->setCurrentIndex(static_cast<int>(document_.study().settings.problem));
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
    const bool hasRows = std::ranges::any_of(document_.study().models, followsFromRows);
    const bool showsOneModel = !document_.showsAllDataSets();
    const bool hasRun = document_.study().run.has_value();
    outerFolds_->setEnabled(!hasRows && !hasRun && showsOneModel);
    repeats_->setEnabled(!hasRows && !hasRun && showsOneModel);
    nonNested_->setEnabled(showsOneModel && !document_.model().fitting);

    // The plan shows these.
    const bool isPlanned = isOfRun(document_.study());
    pencil_->setVisible(!isPlanned);
    for (QWidget* field : std::initializer_list<QWidget*>{problem_, outerFolds_, repeats_, innerFolds_, candidates_,
                                                          direction_, ratio_, nonNested_, sameSplits_}) {
        field->parentWidget()->setVisible(!isPlanned);
    }
    if (QHBoxLayout* row = isPlanned ? scoringRow_ : designRow_; row->indexOf(more_) < 0) {
        (isPlanned ? designRow_ : scoringRow_)->removeWidget(more_);
        row->addWidget(more_, 0, Qt::AlignBottom);
    }

    const bool locked = isMetricOfRun(document_);
    for (QWidget* field : std::initializer_list<QWidget*>{problem_, pencil_, direction_, innerFolds_, candidates_}) {
        const bool isSetByRows = hasRows && field != innerFolds_ && field != candidates_;
        const bool isOfEachModel = field == candidates_ && !showsOneModel;
        const bool isFree =
            !isSetByRows && !isOfEachModel && (!locked || (field == candidates_ && !document_.model().fitting));
        if (field->isEnabled() != isFree) {
            const QString remark =
                isSetByRows ? tr("Set by the predictions") : tr("Set by the run. To change it, run again with Ctrl+R");

            field->setEnabled(isFree);
            field->setToolTip(isFree || isOfEachModel ? field->whatsThis() : remark);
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
    level_->setPlaceholderText(qs(levelText(confidence.level)));
    const bool emptiedToDefault = !level_->value() && settings.level == Settings().level && level_->isModified();
    level_->showValue(settings.z || emptiedToDefault ? std::nullopt : std::optional(asPercent(settings.level)));

    sameSplits_->setCurrentIndex(!settings.sameSplits ? 0 : *settings.sameSplits ? 2 : 1);
    const auto couldBeExternal = [](const Model& model) { return followsFromRows(model) && model.folds.size() == 1; };
    heldOut_->parentWidget()->setVisible(std::ranges::all_of(document_.study().models, couldBeExternal));
    heldOut_->setCurrentIndex(isExternalValidation(document_.study()) ? 1 : 0);

    const bool hasRareValues =
        (!isOfRun(document_.study()) && (settings.testTrainRatio || !document_.series().nonNested.isEmpty())) ||
        settings.z || settings.sameSplits || document_.metric().chosenDirection || document_.metric().rope > 0;
    if (!std::exchange(hadRareValues_, hasRareValues) && hasRareValues) {
        more_->setChecked(true);
    }
}

void SettingsPanel::showRareSettings(bool shown) {
    more_->setIcon(iconOf(shown ? Icon::Down : Icon::Right, &Colours::quiet));
    rareSettings_->setVisible(shown);
}

void SettingsPanel::showComplaints() {
    QStringList all;
    for (const NumberField* field : findChildren<NumberField*>()) {
        all << field->complaint();
    }
    all.removeAll(QString());
    showText(complaints_, all.join('\n'));
}

} // namespace ncv::ui
