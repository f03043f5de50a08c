#include "core/base/text.h"
#include "core/report/charts/comparison_charts.h"
#include "core/report/prose/comparison_text.h"
#include "core/report/report.h"
#include "core/report/sections/section.h"
#include "core/report/sections/section_list.h"
#include "core/report/tables/comparison_tables.h"
#include "core/report/view.h"
#include "core/stats/folds/comparison.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/study.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace ncv {
namespace {

/// The index, among the metric's models, of the one that differences are drawn against.
std::size_t referenceModel(const MetricView& view) {
    const std::vector<std::size_t> named = modelsNamed(view.study, view.study.presentation.reference.value_or(""));
    for (const std::size_t index : view.metric.ranking) {
        if (std::ranges::count(named, view.metric.models[index].model) > 0) {
            return index;
        }
    }
    return view.metric.ranking.front();
}

/// The verdict, the ranking, the charts and the tests. The metric must have two ranked models.
Blocks comparisonOf(const MetricView& view) {
    Blocks blocks{verdictOf(view), rankingTable(view), meansChart(view, view.study.presentation.errorBar)};
    if (auto chart = differencesChart(view, referenceModel(view))) {
        blocks.emplace_back(std::move(*chart));
        blocks.emplace_back(differenceTable(view));
    }

    const auto hasPlainTest = [](const Comparison& pair) { return pair.paired.has_value(); };
    if (std::ranges::any_of(view.metric.comparisons, hasPlainTest)) {
        blocks.emplace_back(furtherTestsTable(view));
    }
    return blocks;
}

Blocks comparisonsOfAllMetrics(const ReportScope& scope) {
    Blocks blocks;
    for (const MetricView& view : scope.views) {
        if (view.metric.ranking.size() < 2) {
            continue;
        }
        if (scope.views.size() > 1) {
            blocks.emplace_back(Heading{cat("Comparison by ", view.labelInSentence())});
        }
        append(blocks, comparisonOf(view));
    }
    return blocks;
}

Blocks nonNestedCharts(const ReportScope& scope) {
    Blocks blocks;
    for (const MetricView& view : scope.views) {
        if (auto chart = nonNestedChart(view)) {
            blocks.emplace_back(std::move(*chart));
        }
    }
    return underHeading("Nested against non-nested", std::move(blocks));
}

Blocks comparePage(const MetricView& view, const ModelAnalysis& /*model*/) {
    if (view.metric.ranking.size() < 2) {
        return {Paragraph{"A comparison needs valid outer scores of two models on the same folds. Add a model, and "
                          "type or paste its scores."}};
    }
    Blocks blocks = comparisonOf(view);
    append(blocks, listOfNotes(comparisonNotes(view)));
    return blocks;
}

bool hasSeveralModels(const MetricView& view) {
    return view.metric.models.size() > 1;
}

} // namespace

Section comparisonSection() {
    return {.key = "comparison",
            .title = "Comparison",
            .overview = comparisonsOfAllMetrics,
            .remarks = nonNestedCharts,
            .page = SectionPage{"Compare", comparePage, hasSeveralModels}};
}

} // namespace ncv
