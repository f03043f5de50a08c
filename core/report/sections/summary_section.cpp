#include "core/report/prose/figures.h"
#include "core/report/report.h"
#include "core/report/sections/section.h"
#include "core/report/sections/section_list.h"
#include "core/report/tables/tables.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"

#include <utility>

namespace ncv {
namespace {

Blocks tableOfEstimates(const ReportScope& scope) {
    // With one metric, the comparison's ranking has the same rows.
    const bool hasOneRanking = scope.views.size() == 1 && scope.views.front().metric.ranking.size() > 1;
    if (hasOneRanking && scope.study.presentation.shows(comparisonSection().key)) {
        return {};
    }
    return {summaryTable(scope.views)};
}

Blocks estimateAndFigures(const MetricView& view, const ModelAnalysis& model) {
    FigureList figures{summaryFigures(view, model)};
    std::erase_if(figures.lines, [](const FigureLine& line) { return !line.present; });
    Blocks blocks{estimateOf(view, model), std::move(figures)};
    if (model.summary.sd) {
        blocks.emplace_back(intervalTable(view, model));
    }
    return blocks;
}

} // namespace

Section summarySection() {
    return {.key = "summary",
            .title = "Estimate and figures",
            .overview = tableOfEstimates,
            .details = estimateAndFigures,
            .page = SectionPage{"Summary"}};
}

} // namespace ncv
