#include "ui/window/inputs_panel.h"

#include "core/base/text.h"
#include "core/learn/time_left.h"
#include "core/report/number_format.h"
#include "core/stats/folds/fold_checks.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/data_sets.h"
#include "core/study/predictions/fold_scores.h"
#include "core/study/predictions/predictions.h"
#include "core/study/study.h"
#include "ui/common/layouts.h"
#include "ui/common/qt_text.h"
#include "ui/help/help_dialogs.h"
#include "ui/settings/metric_box.h"
#include "ui/theme/tokens.h"

#include <QAction>
#include <QPushButton>
#include <QString>
#include <QStringList>

#include <cmath>
#include <cstddef>

namespace ncv::ui {
namespace {

/// "4 models · 50 outer folds each · ran in 19 seconds".
QString sizeOfRun(const Study& study) {
    constexpr double exactSeconds = 100;
    const std::size_t folds = study.models.front().folds.size();
    QStringList parts{
        countText(study.models.size(), InputsPanel::tr("%1 model"), InputsPanel::tr("%1 models")),
        (study.models.size() > 1 ? InputsPanel::tr("%1 outer folds each") : InputsPanel::tr("%1 outer folds"))
            .arg(qs(withThousands(folds)))};
    if (const std::optional<double> seconds = study.run->seconds) {
        const std::string time = seconds < exactSeconds
                                     ? counted(static_cast<std::size_t>(std::lround(*seconds)), "second")
                                     : roughDuration(*seconds);
        parts << (seconds < 1 ? InputsPanel::tr("ran in under a second") : InputsPanel::tr("ran in %1").arg(qs(time)));
    }
    return parts.join(" · ");
}

/// "4 models · 3 metrics · 5 folds × 3 repeats · 1,000 rows".
QString sizeOfStudy(const Document& document) {
    const Study& study = document.study();
    const ModelAnalysis* result = document.result();
    if (document.showsAllDataSets() || hasOnlyMeans(study)) {
        const QString models =
            countText(distinctModelNames(study).size(), InputsPanel::tr("%1 model"), InputsPanel::tr("%1 models"));
        return InputsPanel::tr("%1 data sets · %2").arg(qs(withThousands(study.dataSets.size())), models);
    }
    if (result == nullptr) {
        return InputsPanel::tr("Only the Outer column is required");
    }

    if (!hasFoldScores(study)) {
        return InputsPanel::tr("%1 rows, without folds")
            .arg(qs(withThousands(document.analysis().pooled.models.front().rows)));
    }

    if (isOfRun(study)) {
        return sizeOfRun(study);
    }

    QStringList parts;
    if (const std::size_t models = modelsOn(study, document.model().dataSet).size(); models > 1) {
        parts << InputsPanel::tr("%1 models").arg(models);
    }
    if (study.metrics.size() > 1) {
        parts << InputsPanel::tr("%1 metrics").arg(study.metrics.size());
    }
    parts << countText(result->shape.folds, InputsPanel::tr("%1 fold"), InputsPanel::tr("%1 folds"));
    if (result->shape.repeats > 1) {
        parts.back() += InputsPanel::tr(" × %1 repeats").arg(result->shape.repeats);
    }
    if (rowsAreCounted(*result, study.settings.testTrainRatio)) {
        parts << InputsPanel::tr("%1 rows").arg(qs(fixedText(*rowsInAll(*result, study.settings.testTrainRatio), 0)));
    }
    if (result->summary.fits) {
        parts << (study.models.size() > 1 ? InputsPanel::tr("%1 fits of this model") : InputsPanel::tr("%1 fits"))
                     .arg(qs(fixedText(result->summary.fits->total, 0)));
    }
    return parts.join(" · ");
}

} // namespace

InputsPanel::InputsPanel(Document& document)
    : document_(document),
      dataSets_(new DataSetBar(document)),
      series_(new SeriesBar(document)),
      means_(new MeansGrid(document)),
      footer_(widgetOf(
          rowOf({stretched(size_), budget_}, space::close, {space::apart, space::close, space::close, space::close}))) {
    setAccessibleName(tr("Inputs"));
    filled(this, QPalette::Window);
    size_->setObjectName("size");
    settings_->setMaximumWidth(scaled(extent::inputs) * 3 / 2); // As a tab, the panel is as wide as the window.

    budget_->setFont(fontOf(Type::Caption));
    addSwitches();
    setLayout(columnOf({settings_, runSwitch_, dataSets_, series_, ruleLine(), stretched(plan_), stretched(folds_),
                        stretched(rows_), stretched(means_), ruleLine(), footer_},
                       0));
    dataSets_->hide();

    connect(budget_, &QToolButton::clicked, this, [this] { showPlanning(document_, window()); });
    connect(settings_->metricBox(), &MetricBox::aboutToSwitch, table(), &FoldView::finishTyping);
    connect(settings_->metricBox(), &MetricBox::aboutToSwitch, means_, &MeansGrid::finishTyping);
    connect(dataSets_, &DataSetBar::aboutToSwitch, this, &InputsPanel::finishTyping);
    connect(series_, &SeriesBar::aboutToSwitch, this, &InputsPanel::finishTyping);
    connect(&document, &Document::changed, this, &InputsPanel::follow);
    follow();
}

void InputsPanel::addSwitches() {
    QToolButton* showsFolds = switchButton(tr("Folds"));
    showsRows_ = switchButton(tr("Predictions"));
    runViews_ = {switchButton(tr("Plan")), switchButton(tr("Folds")), switchButton(tr("Predictions"))};
    for (QToolButton* button : {showsFolds, showsRows_, runViews_[0], runViews_[1], runViews_[2]}) {
        connect(button, &QToolButton::clicked, this, &InputsPanel::follow);
    }
    QToolButton* edit = textButton(tr("Edit plan"), Emphasis::Outlined, Icon::Pencil);
    connect(edit, &QToolButton::clicked, this, &InputsPanel::planEditRequested);

    switch_ = widgetOf(rowOf({showsFolds, showsRows_}, space::tight, {0, 0, space::related, space::tight}));
    series_->layout()->addWidget(switch_);
    runSwitch_ = widgetOf(rowOf({runViews_[0], runViews_[1], runViews_[2], Stretch(), edit}, space::tight,
                                {space::apart, 0, space::apart, space::related}));
    showsFolds->setChecked(true);
    runViews_.front()->setChecked(true);
}

QWidget* InputsPanel::shownTable() const {
    if (!plan_->isHidden()) {
        return plan_;
    }
    return document_.showsAllDataSets() ? static_cast<QWidget*>(means_) : table();
}

void InputsPanel::finishTyping() {
    means_->finishTyping();
    table()->finishTyping();
    settings_->finishTyping();
}

/// In a low window the folds need the footer's room. Its link is in the menus too.
void InputsPanel::resizeEvent(QResizeEvent* /*event*/) {
    constexpr int lowestWithFooter = 520;
    footer_->setVisible(height() >= scaled(lowestWithFooter));
}

void InputsPanel::follow() {
    size_->setText(sizeOfStudy(document_));
    const Shared<Predictions>& predictions = document_.model().predictions;
    const bool hasBoth = predictions && predictions->rows->hasFolds();
    const bool isPlanned = isOfRun(document_.study());
    const bool showsPlan = isPlanned && runViews_.front()->isChecked();
    const bool showsRows =
        predictions && (isPlanned ? runViews_.back()->isChecked() : !hasBoth || showsRows_->isChecked());
    switch_->setVisible(hasBoth && !isPlanned);
    runSwitch_->setVisible(isPlanned);
    runViews_.back()->setVisible(static_cast<bool>(predictions));
    budget_->setVisible(!isPlanned);
    plan_->setVisible(showsPlan);

    const bool showsAll = document_.showsAllDataSets();
    series_->setVisible(!showsAll && !showsPlan);
    folds_->setVisible(!showsRows && !showsAll && !showsPlan);
    rows_->setVisible(showsRows && !showsAll);
    means_->setVisible(showsAll);
    for (QAction* action : table()->actions()) {
        action->setVisible(!showsAll);
    }
}

} // namespace ncv::ui
