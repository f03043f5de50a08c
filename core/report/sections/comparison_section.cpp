#include "core/base/text.h"
#include "core/report/charts/comparison_charts.h"
#include "core/report/prose/verdict.h"
#include "core/report/sections/section.h"
#include "core/report/sections/section_list.h"
#include "core/report/tables/comparison_tables.h"
#include "core/report/view.h"
#include "core/stats/folds/comparison.h"

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace ncv::inline report {
namespace {

bool hasRanking(const MetricView& view) {
    return view.metric.ranking.size() > 1;
}

std::vector<const MetricView*> rankedViews(const ReportScope& scope) {
    std::vector<const MetricView*> ranked;
    for (const MetricView& view : scope.views) {
        if (hasRanking(view)) {
            ranked.push_back(&view);
        }
    }
    return ranked;
}

/// The verdict with its charts. With two models it has all the figures, and otherwise a table of pairs follows.
Blocks comparisonOf(const MetricView& view) {
    Blocks blocks{verdictOf(view), rankingChart(view)};
    auto differences = differencesChart(view, referenceModel(view));
    if (differences && (view.hasSeveralPairs() || view.rope() > 0)) {
        blocks.emplace_back(std::move(*differences));
    }
    if (view.hasSeveralPairs()) {
        blocks.emplace_back(pairTable(view));
    }
    return blocks;
}

std::string comparisonHeading(const MetricView& view) {
    return cat("Comparison by ", view.labelInSentence());
}

/// The first metric in full, and the leading pair of each other.
Blocks comparisonInBrief(const ReportScope& scope) {
    const std::vector<const MetricView*> ranked = rankedViews(scope);
    if (ranked.empty()) {
        return {};
    }
    const Blocks first = comparisonOf(*ranked.front());
    Blocks blocks = underHeading(comparisonHeading(*ranked.front()), scope.isCrowded ? without<Chart>(first) : first);

    if (ranked.size() > 1) {
        append(blocks, underHeading("Other comparisons", {leadingPairsTable(std::span(ranked).subspan(1))}));
    }
    return blocks;
}

Blocks comparisonInFull(const ReportScope& scope) {
    Blocks blocks;
    for (const MetricView* view : rankedViews(scope)) {
        // The body has the first metric's verdict and charts.
        Blocks ofMetric = blocks.empty() ? Blocks() : comparisonOf(*view);
        append(ofMetric, allTests(*view));
        append(blocks, underSubheading(comparisonHeading(*view), std::move(ofMetric)));
    }

    Blocks charts;
    for (const MetricView& view : scope.views) {
        appendIfAny(charts, nonNestedChart(view));
    }
    append(blocks, underSubheading("Nested against non-nested", std::move(charts)));
    return blocks;
}

bool hasSeveralModels(const MetricView& view) {
    return view.metric.models.size() > 1;
}

} // namespace

Blocks allTests(const MetricView& view) {
    Blocks blocks{differenceTable(view)};
    if (std::ranges::any_of(view.metric.comparisons(),
                            [](const Comparison& pair) { return pair.paired.has_value(); })) {
        blocks.emplace_back(furtherTestsTable(view));
        blocks.emplace_back(bayesianTable(view));
    }
    return blocks;
}

Section comparisonSection() {
    return {.key = "comparison",
            .title = "Comparison",
            .body = comparisonInBrief,
            .appendix = comparisonInFull,
            .page = SectionPage{"Compare", nullptr, hasSeveralModels}};
}

} // namespace ncv::inline report
