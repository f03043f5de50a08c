#include "core/report/data_sets/rank_diagram.h"

#include "core/base/text.h"
#include "core/stats/data_sets/across_data_sets.h"

#include <algorithm>
#include <cstddef>
#include <vector>

namespace ncv::inline report {
namespace {

Axis axisOfRanks(std::size_t models) {
    constexpr std::size_t mostTicks = 20;
    Axis axis{.title = "Mean rank (1 is best)", .min = 1, .max = static_cast<double>(models)};
    std::size_t step = 1;
    if (models > mostTicks) {
        constexpr std::size_t roundRanks = 5; // A longer step is a multiple of this.
        step = roundRanks * (1 + (models - 1) / (roundRanks * mostTicks));
    }
    for (std::size_t rank = 1; rank <= models; ++rank) {
        if (rank == 1 || rank % step == 0) {
            axis.ticks.push_back({static_cast<double>(rank), cat(rank)});
        }
    }
    return axis;
}

/// A bar cannot pass over a model, so some pairs that the tests do not separate may be under none. Empty if none is.
std::string remarkOnUnjoinedPairs(const AcrossView& view, const std::vector<JoinedRows>& bars) {
    const std::vector<std::size_t>& ranking = view.across.ranking;
    std::vector<std::string> pairs;
    for (std::size_t first = 0; first < ranking.size(); ++first) {
        for (std::size_t last = first + 1; last < ranking.size(); ++last) {
            const bool isJoined =
                std::ranges::any_of(bars, [&](JoinedRows bar) { return bar.first <= first && last <= bar.last; });
            if (!isJoined && !view.separates(view.across.pair(ranking[first], ranking[last]))) {
                pairs.push_back(cat(view.nameOf(ranking[first]), " and ", view.nameOf(ranking[last])));
            }
        }
    }
    if (pairs.empty()) {
        return "";
    }
    const std::string others = pairs.size() > 1 ? cat(", nor ", counted(pairs.size() - 1, "other pair")) : "";
    return cat(" The tests do not separate ", pairs.front(), " either", others,
               ", but a bar there would also join models that differ.");
}

std::vector<JoinedRows> barsOf(const AcrossView& view) {
    std::vector<JoinedRows> bars;
    for (const auto& [first, last] : view.across.unseparatedRuns(view.alpha())) {
        bars.push_back({first, last});
    }
    return bars;
}

} // namespace

std::string meaningOfBars(const AcrossView& view) {
    constexpr int digits = 3;
    const std::vector<JoinedRows> bars = barsOf(view);
    const std::string test =
        cat("Wilcoxon’s signed-rank test", view.hasSeveralPairs() ? " with Holm’s adjustment" : "");
    const std::string finding = bars.empty() ? cat("No bar joins any models, since ", test, " separates all neighbours")
                                             : cat("A bar joins models that ", test, " does not separate");
    return cat(finding, " at the ", roundedText(100 * view.alpha(), digits), "% level.",
               remarkOnUnjoinedPairs(view, bars));
}

Chart rankDiagram(const AcrossView& view) {
    const AcrossDataSets& across = view.across;
    Chart chart{.name = std::string(rankDiagramName),
                .title = "Critical-difference diagram",
                .x = axisOfRanks(across.models.size())};
    chart.subject = {.chart = chart.name, .metric = view.study.metrics[across.metric].name};
    for (const std::size_t model : across.ranking) {
        const ModelMark mark = markOfModel(view.study, across.models[model].firstModel);
        chart.rows.push_back({.name = across.models[model].name,
                              .value = across.models[model].meanRank,
                              .valueText = view.meanRankText(model),
                              .ink = mark.ink,
                              .marker = mark.marker});
    }

    chart.joinedRows = barsOf(view);
    chart.gist = cat("By ", view.labelInSentence(), ", over ", counted(across.rankedRows, "data set"));
    chart.caption = cat("Critical-difference diagram: mean rank by ", view.labelInSentence(), " over ",
                        counted(across.rankedRows, "data set"), ". ", meaningOfBars(view));
    return chart;
}

} // namespace ncv::inline report
