#include "core/base/ranges.h"
#include "core/report/predictions/prediction_charts.h"
#include "core/report/predictions/prediction_tables.h"
#include "core/report/predictions/prediction_view.h"
#include "core/report/report.h"
#include "core/report/review/evaluation.h"
#include "core/report/sections/section.h"
#include "core/report/sections/section_list.h"
#include "core/report/tables/overview.h"
#include "core/study/predictions/fold_scores.h"
#include "core/study/predictions/predictions.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace ncv::inline report {
namespace {

Blocks blocksOfTask(const PredictionView& view, bool isCrowded) {
    const std::vector<Table> performance = performanceTables(view);
    Blocks blocks;
    if (!leadsWithPerformance(view.study, view.analysis) || !view.study.presentation.shows(overviewSectionKey)) {
        blocks.assign(performance.begin(), performance.end());
    }
    const bool areClasses = view.rows().areClasses();
    append(blocks, tablesWithRows(
                       {atRiskTable(view.rows().task == Task::Survival ? leadingView(view.study, view.analysis) : view),
                        groupTable(view), areClasses && !isCrowded ? confusionTable(view) : Table(), classTable(view),
                        pooledDifferenceTable(view)}));
    return blocks;
}

Blocks allTasks(const ReportScope& scope) {
    Blocks blocks;
    for (const PredictionView& view : predictionViewsOf(scope.study, scope.firstView().analysis)) {
        append(blocks, blocksOfTask(view, scope.isCrowded));
        if (scope.showsCharts) {
            // The curves of survival are those of one model.
            std::vector<Chart> charts =
                predictionCharts(view.rows().task == Task::Survival ? leadingView(view.study, view.analysis) : view);
            charts.resize(std::min<std::size_t>(charts.size(), scope.isCrowded ? 2 : charts.size()));
            append(blocks, std::move(charts));
        }
    }
    return underHeading("Predictions", std::move(blocks));
}

} // namespace

Section predictionsSection() {
    return {.key = "predictions",
            .title = "Predictions",
            .appliesTo = hasPredictions,
            .body = allTasks,
            .page = SectionPage{"Predictions"},
            .needsFolds = false};
}

} // namespace ncv::inline report
