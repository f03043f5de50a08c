#include "core/report/charts/comparison_charts.h"
#include "core/report/charts/fold_chart.h"
#include "core/report/prose/notes.h"
#include "core/report/report.h"
#include "core/report/sections/section.h"
#include "core/report/sections/section_list.h"
#include "core/report/tables/tables.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"

#include <utility>

namespace ncv {
namespace {

/// Where no chart can be shown, a short table of the folds stands in for their graph.
bool hasTableInBody(const ReportScope& scope) {
    constexpr std::size_t mostFolds = 30;
    return scope.isSingle() && !scope.showsCharts && scope.firstModel().folds.size() <= mostFolds;
}

Blocks foldGraphOrGaps(const ReportScope& scope) {
    const MetricView& view = scope.firstView();
    if (hasTableInBody(scope)) {
        return {foldTable(view, scope.firstModel())};
    }
    Blocks blocks;
    if (scope.study.models.size() == 1) {
        blocks.emplace_back(foldChart(view, scope.firstModel(), view.analysis.forPaper));
    }
    if (Table gaps = gapTable(scope.views); !scope.isSingle() && !gaps.rows.empty()) {
        append(blocks, underHeading("Optimism", {std::move(gaps)}));
    }
    return blocks;
}

Blocks everyFold(const ReportScope& scope) {
    if (hasTableInBody(scope)) {
        return {};
    }
    return forEachModel(scope, "Folds", [&](const MetricView& view, const ModelAnalysis& model) -> Blocks {
        const bool bodyHasGraph = scope.study.models.size() == 1 && &model == &scope.firstModel();
        if (bodyHasGraph) {
            return {foldTable(view, model)};
        }
        return {foldChart(view, model, view.analysis.forPaper), foldTable(view, model)};
    });
}

/// What the model's gaps mean, the non-nested chart, and the gaps by fold.
Blocks gapsPage(const MetricView& view, const ModelAnalysis& model) {
    Blocks blocks = listOfNotes(gapNotes(view, model));
    if (blocks.empty()) {
        blocks.emplace_back(BulletList{
            {"Beside each outer score, enter the inner best or the training score to see how optimistic it is."}});
    }
    if (auto chart = nonNestedChart(view)) {
        blocks.emplace_back(std::move(*chart));
    }
    blocks.emplace_back(foldTable(view, model));
    return blocks;
}

} // namespace

Section foldsSection() {
    return {.key = "folds",
            .title = "Folds and gaps",
            .body = foldGraphOrGaps,
            .appendix = everyFold,
            .page = SectionPage{"Gaps", gapsPage}};
}

} // namespace ncv
