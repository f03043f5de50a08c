#include "ui/pages/compare/compare_page.h"

#include "core/base/text.h"
#include "core/report/charts/chart.h"
#include "core/report/charts/comparison_charts.h"
#include "core/report/checks/checks.h"
#include "core/report/prose/verdict.h"
#include "core/report/report.h"
#include "core/report/sections/section_list.h"
#include "core/report/tables/comparison_tables.h"
#include "core/report/tables/overview.h"
#include "core/stats/folds/model_analysis.h"
#include "ui/common/flow_layout.h"
#include "ui/common/qt_text.h"
#include "ui/export/share_menus.h"

#include <QComboBox>
#include <QMenu>

#include <optional>
#include <utility>

namespace ncv::ui {

ComparePage::ComparePage(Document& document)
    : VerdictPage(document, [&document] { return allTests(document.view()); }) {
    differences_->headWith(tr("Difference from"), reference());
    arrange();
    pairs()->copyWith([&document] { return pairTable(document.view()); });
    addTableCommands(*copyMenu()->addMenu(tr("&Overview table")), [this] { return overviewTable(shownViews()); });
    addTableCommands(*copyMenu()->addMenu(tr("&Comparison table")),
                     [this] { return standaloneDifferenceTable(shownViews()); });
}

void ComparePage::arrange() {
    constexpr int narrowestChart = 400;
    auto* charts = new FlowLayout({ranking_, differences_}, scaled(narrowestChart), space::columns);
    auto* details =
        new FlowLayout({pairs(), checks()}, scaled(extent::checks), space::columns, FlowLayout::Columns::LastFixed);
    addOverviewCard(); // Now, so that Tab reaches it before the pairs.
    evidence_->setLayout(columnOf({charts, adjustment_, overviewColumn_, details}, space::apart));
    add({evidence_, Stretch()});
}

std::vector<MetricView> ComparePage::shownViews() const {
    return viewsOn(document().study(), document().analysis(), document().model().dataSet);
}

void ComparePage::addOverviewCard() {
    overviewColumn_->addWidget(overview_.emplace_back(new TableCard));
    overview_.back()->copyWith([this] { return overviewTable(shownViews()); });
}

void ComparePage::showCharts(const MetricView& view) {
    std::vector<Rival> rivals;
    for (const std::size_t index : view.metric.ranking) {
        rivals.push_back({view.metric.models[index].name, view.modelOf(view.metric.models[index]).name});
    }
    showRivals(tr("the best model"), rivals);
    ranking_->setChart(rankingChart(view));
    std::optional<Chart> differences = differencesChart(view, referenceModel(view));
    differences_->setVisible(differences.has_value());
    if (differences) {
        differences_->setChart(std::move(*differences));
    }
    showText(adjustment_, qs(adjustmentRemark(view, referenceModel(view))));
}

std::size_t ComparePage::metricsInRow() const {
    constexpr int narrowestForAll = 760;
    return width() < scaled(narrowestForAll) ? metricsOnPage - 1 : metricsOnPage;
}

void ComparePage::resizeEvent(QResizeEvent* event) {
    ResultPage::resizeEvent(event);
    if (std::exchange(shownMetricsInRow_, metricsInRow()) != metricsInRow() && evidence_->isVisible()) {
        showOverview();
    }
}

void ComparePage::showOverview() {
    std::vector<Table> tables = overviewTables(shownViews(), OverviewFootnote::OnlyRemarks, metricsInRow());
    while (overview_.size() < tables.size()) {
        addOverviewCard();
    }

    for (std::size_t index = 0; index < overview_.size(); ++index) {
        overview_[index]->setVisible(index < tables.size());
        if (index < tables.size()) {
            Table& table = tables[index];
            table.title = (index == 0 ? tr("All metrics") : tr("Further metrics")).toStdString();
            table.caption = document().study().presentation.cells == CellSpread::Sd
                                ? "Mean ± SD"
                                : cat("Estimate and ", document().view().intervalTitle(document().analysis().interval));
            table.caption += cat(". ", std::exchange(table.boldMeaning, ""));
            overview_[index]->setTable(std::move(table));
        }
    }
}

void ComparePage::refresh() {
    const ModelAnalysis* model = document().result();
    if (!model) {
        return;
    }
    const MetricView view = document().view();

    // The ranking rests on the direction.
    std::vector<Check> ofModel = estimateChecks(view, *model);
    question()->takeFrom(ofModel);

    const bool hasRanking = view.metric.ranking.size() > 1;
    evidence_->setVisible(hasRanking);
    if (!hasRanking) {
        showVerdict(tr("There is nothing to compare yet."),
                    tr("A comparison needs valid outer scores of two models on the same folds."));
        return;
    }

    const Verdict verdict = verdictOf(view);
    showVerdict(qs(verdict.text), qs(verdict.detail));
    showCharts(view);
    showOverview();
    pairs()->setTable(pairMatrix(view));
    checks()->setChecks(comparisonChecks(view));
}

} // namespace ncv::ui
