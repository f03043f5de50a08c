#include "ui/pages/predictions/predictions_page.h"

#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/ranges.h"
#include "core/report/checks/checks.h"
#include "core/report/excerpts.h"
#include "core/report/predictions/prediction_charts.h"
#include "core/report/predictions/prediction_tables.h"
#include "core/report/predictions/prediction_text.h"
#include "core/report/prose/reading_text.h"
#include "core/report/report.h"
#include "core/report/writers/csv_writer.h"
#include "core/study/predictions/fold_scores.h"
#include "core/study/predictions/predictions.h"
#include "core/study/study.h"
#include "ui/common/flow_layout.h"
#include "ui/common/qt_text.h"
#include "ui/export/share_menus.h"
#include "ui/pages/blocks/chart_card.h"
#include "ui/pages/predictions/threshold_bar.h"

#include <QMenu>
#include <QString>
#include <QToolButton>

#include <algorithm>
#include <utility>
#include <vector>

namespace ncv::ui {

PredictionsPage::PredictionsPage(Document& document)
    : ResultPage(document),
      threshold_(new ThresholdBar(tr("Threshold"), tr("Positive above it"),
                                  {.least = 0, .most = 1, .wanted = tr("a number from 0 to 1")})),
      horizon_(new ThresholdBar(tr("Horizon"), tr("When the risks are judged"),
                                {.least = 0, .most = limits::score, .wanted = tr("a time above 0")})) {
    arrange();
    connect(threshold_, &ThresholdBar::moved, this, &PredictionsPage::preview);
    connect(threshold_, &ThresholdBar::settled, this, [&document](double threshold) {
        if (threshold != document.study().settings.threshold.value_or(usualThreshold)) {
            document.restructure(
                tr("Threshold"), [&](Study& study) { setThreshold(study, threshold); }, document.current());
        }
    });

    connect(horizon_, &ThresholdBar::settled, this, [this, &document](double horizon) {
        Result<Study> moved = withHorizon(document.study(), horizon);
        if (moved && horizon != predictionView().rows().horizon) {
            document.replace(tr("Horizon"), std::move(*moved), document.current());
        } else {
            refresh();
        }
    });

    addTableCommands(addCopyMenu(),
                     [&document] { return tableOf(document.study(), document.analysis(), TableKind::Pooled); });
}

void PredictionsPage::arrange() {
    constexpr int narrowestChart = 320;
    constexpr int narrowestTable = 400;
    const auto pairOf = [](QWidget* left, QWidget* right, int narrowestHalf) {
        return new FlowLayout({left, right}, scaled(narrowestHalf), space::columns);
    };
    std::ranges::generate(charts_, [this] { return new ChartCard(document()); });

    content_->setLayout(columnOf({pairOf(charts_[0], charts_[1], narrowestChart), threshold_, horizon_,
                                  pairOf(confusion_, performance_, narrowestTable),
                                  pairOf(charts_[2], charts_[3], narrowestChart), tables_, checks_},
                                 space::apart));
    add({absence_, content_, Stretch()});
}

PredictionView PredictionsPage::predictionView() const {
    return predictionViewLedBy(document().study(), document().analysis(), document().current().model);
}

void PredictionsPage::showCharts(const PredictionView& view) {
    std::vector<Chart> charts = predictionCharts(view);
    roc_.reset();
    if (!charts.empty() && view.rows().task == Task::Binary) {
        roc_ = charts.front();
    }
    for (std::size_t index = 0; index < charts_.size(); ++index) {
        charts_.at(index)->setVisible(index < charts.size());
        if (index < charts.size()) {
            charts_.at(index)->setChart(std::move(charts[index]));
        }
    }
}

void PredictionsPage::showFigures(const PredictionView& view, const PooledModel& model) {
    const bool isMoved = model.inputs.threshold != usualThreshold && threshold_->isVisibleTo(this);
    Table table = performanceTable(view, model);
    const QString size = view.rows().areExternal()
                             ? countText(model.rows, tr("%1 external row"), tr("%1 external rows"))
                             : countText(model.rows, tr("%1 out-of-fold row"), tr("%1 out-of-fold rows"));
    table.caption = (isMoved ? tr("Optimistic if the threshold was chosen on these rows") : size).toStdString();
    table.footnote = cat(intervalRemark(view.rows()), horizonRemark(view.rows()));
    if (const std::optional<Fitting>& fitting = view.study.models[model.model].fitting;
        fitting && fitting->finalModel.threshold) {
        table.footnote += tr(" The threshold was chosen inside each fold. The final model’s is %1.")
                              .arg(qs(significantText(*fitting->finalModel.threshold, 2)))
                              .toStdString();
    }
    performance_->setTable(std::move(table));

    const bool hasCounts = view.rows().task == Task::Binary && model.predictions().callsClasses();
    confusion_->setVisible(hasCounts);
    if (hasCounts) {
        const QString rows = countText(model.rows, tr("%1 row"), tr("%1 rows"));
        confusion_->present(model.confusion, view.rows().classes,
                            model.repeats > 1 ? tr("%1, mean of %2 repeats").arg(rows).arg(model.repeats) : rows);
    }
}

void PredictionsPage::showTables(const PredictionView& view) {
    std::vector<Table> tables{view.rows().task == Task::Multiclass ? confusionTable(view) : Table(), classTable(view),
                              atRiskTable(view), groupTable(view)};
    if (!view.isSingle()) {
        append(tables, performanceTables(view));
    }
    tables.push_back(pooledDifferenceTable(view));
    tables_->setBlocks(tablesWithRows(std::move(tables)));
}

void PredictionsPage::preview(double threshold) {
    const PredictionView view = predictionView();
    const PooledModel moved = view.first().atThreshold(threshold);
    showFigures(view, moved);
    if (roc_) {
        markThreshold(*roc_, moved.confusion, threshold);
        charts_.front()->setChart(*roc_);
    }
}

void PredictionsPage::refresh() {
    const bool hasRows = static_cast<bool>(document().model().predictions);
    absence_->setVisible(!hasRows);
    content_->setVisible(hasRows);
    if (!hasRows) {
        return;
    }

    constexpr std::size_t histogramBins = 50;
    const PredictionView view = predictionView();
    const PooledModel& model = view.first();
    const bool hasThreshold =
        model.ranking && model.predictions().output == OutputKind::Probabilities && !hasTunedThreshold(view.study);
    horizon_->setVisible(view.rows().task == Task::Survival);
    if (view.rows().task == Task::Survival) {
        const double longest = std::ranges::max(view.rows().truth);
        std::vector<double> events(histogramBins);
        for (RowIndex row = 0; longest > 0 && row < view.rows().size(); ++row) {
            events[std::min(static_cast<std::size_t>(view.rows().truth[row] / longest * histogramBins),
                            histogramBins - 1)] += view.rows().hasEvent(row) ? 1 : 0;
        }
        horizon_->present(view.rows().horizon, std::move(events), longest);
    }
    threshold_->setVisible(hasThreshold);
    if (hasThreshold) {
        threshold_->present(view.threshold(), histogramOf(*model.ranking, histogramBins));
    }
    showCharts(view);
    showFigures(view, model);
    showTables(view);

    std::vector<Check> checks = transformed(predictionNotes(view.study, view.analysis),
                                            [&](const Diagnostic& note) { return checkOf(note, CheckState::Caution); });
    // Without folds there is no summary to say how the file was read.
    if (!hasFoldScores(view.study)) {
        for (const Diagnostic& note : readingNotes(view.study.reading)) {
            checks.push_back(checkOf(note, CheckState::Information));
        }
    }
    sortByState(checks);
    checks_->setChecks(std::move(checks));
}

} // namespace ncv::ui
