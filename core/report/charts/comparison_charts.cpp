#include "core/report/charts/comparison_charts.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/prose/comparison_text.h"
#include "core/stats/folds/comparison.h"
#include "core/stats/folds/model_analysis.h"
#include "core/stats/folds/summary.h"
#include "core/study/metrics/metric.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv {
namespace {

using Span = std::optional<std::pair<double, double>>;

constexpr std::size_t mostRows = 20; // What a page holds.
constexpr std::size_t mostDots = 200;

Span spanOf(const std::optional<Interval>& interval) {
    return interval ? Span({interval->low, interval->high}) : std::nullopt;
}

Span errorBarOf(const MetricView& view, const Summary& summary, ErrorBar kind) {
    if (kind == ErrorBar::Interval) {
        return spanOf(summary.interval(view.analysis.headline).value);
    }
    const Figure& half = kind == ErrorBar::Sd ? summary.sd : summary.se;
    return half ? Span({*summary.mean - *half, *summary.mean + *half}) : std::nullopt;
}

std::string errorBarName(const MetricView& view, ErrorBar kind) {
    if (kind == ErrorBar::Interval) {
        return cat(view.level(), " CI (", intervalName(view.analysis.headline), ")");
    }
    return kind == ErrorBar::Sd ? "± 1 SD" : "± 1 SE";
}

Extent extentOf(const Chart& chart) {
    Extent extent;
    for (const ChartRow& row : chart.rows) {
        extent.include(row.value);
        if (row.whisker) {
            extent.include(row.whisker->first);
            extent.include(row.whisker->second);
        }
    }
    return extent;
}

std::span<const std::size_t> shownModels(const MetricView& view) {
    return std::span(view.metric.ranking).first(std::min(view.metric.ranking.size(), mostRows));
}

std::string limitRemark(const MetricView& view) {
    return view.metric.ranking.size() > mostRows
               ? cat(" Only the best ", mostRows, " of ", view.metric.ranking.size(), " models are drawn.")
               : "";
}

} // namespace

Chart meansChart(const MetricView& view, ErrorBar errorBar) {
    Chart chart{.name = "means", .title = "Mean of each model", .bars = true};
    for (const std::size_t index : shownModels(view)) {
        const ModelAnalysis& model = view.metric.models[index];
        chart.rows.push_back({model.name, model.summary.mean.value, errorBarOf(view, model.summary, errorBar),
                              view.format(model.summary.mean)});
    }
    Extent extent = extentOf(chart);
    std::vector<Point> dots;
    bool thinned = false;
    for (std::size_t row = 0; row < chart.rows.size(); ++row) {
        const std::vector<FoldValues>& folds = view.metric.models[view.metric.ranking[row]].folds;
        const std::size_t step = 1 + (folds.size() - 1) / mostDots;
        thinned = thinned || step > 1;
        for (std::size_t fold = 0; fold < folds.size(); fold += step) {
            // Steps of the golden ratio scatter the dots evenly, and the same way every time.
            const double scatter = std::fmod(0.618034 * static_cast<double>(dots.size() + 1), 1.0) - 0.5;
            if (folds[fold].outer) {
                dots.push_back({*folds[fold].outer, static_cast<double>(row) + 0.5 * scatter});
                extent.include(folds[fold].outer);
            }
        }
    }
    chart.traces = {{thinned ? "A sample of the folds" : "Folds", Ink::Blue, Marker::Dot, false, {std::move(dots)}},
                    {cat("Mean, ", errorBarName(view, errorBar)), Ink::Text, Marker::Diamond}};
    // Bars start at zero, unless the scores would then crowd into a sliver of the plot.
    const double nearEnd = std::max(*extent.low, -*extent.high);
    const bool cut = nearEnd > 4 * (*extent.high - *extent.low);
    if (!cut) {
        extent.include(0.0);
    }
    chart.x = extent.axis(cat(view.label(), cut ? " (the axis does not start at 0)" : ""));
    chart.x.min = *extent.low == 0 ? 0 : chart.x.min;
    std::erase_if(chart.x.ticks, [&](const Tick& tick) { return tick.value < chart.x.min; });
    chart.caption = cat("Mean ", view.labelInSentence(), " of each model. Error bars are ",
                        errorBarName(view, errorBar), "; dots are folds.", limitRemark(view));
    return chart;
}

std::optional<Chart> differencesChart(const MetricView& view, std::size_t reference) {
    const std::string name = shortened(view.metric.models[reference].name, 120);
    Chart chart{.name = "differences", .title = "Differences", .reference = Reference{.name = "No difference"}};
    bool anyDifferent = false;
    for (const std::size_t index : shownModels(view)) {
        if (index != reference) {
            const Comparison pair = view.metric.comparison(index, reference);
            const bool differs = showsDifference(view, pair);
            anyDifferent = anyDifferent || differs;
            chart.rows.push_back({view.metric.models[index].name, pair.difference, spanOf(pair.interval),
                                  pair.interval ? cat(differs ? "* " : "", view.format(pair.difference), " (",
                                                      view.format(*pair.interval), ")")
                                                : "no test",
                                  differs ? Ink::Red : Ink::Blue});
        }
    }
    Extent extent = extentOf(chart);
    if (!extent.low) {
        return std::nullopt;
    }
    const double rope = view.study.metrics[view.metric.metric].rope;
    if (rope > 0) {
        chart.reference->band = {-rope, rope};
        chart.reference->bandName = "Practically equivalent";
    }
    extent.include(-rope);
    extent.include(rope);
    chart.x = valueAxis(cat("Difference in ", shortened(view.labelInSentence(), 20), " from ",
                            characterCount(name) > 30 ? "the reference model" : name),
                        *extent.low, *extent.high, 6);
    const bool severalPairs = view.metric.comparisons.size() > 1;
    const std::string asterisk = cat(" An asterisk marks a difference that the ",
                                     severalPairs ? "Holm-adjusted" : "corrected", " test supports.");
    chart.caption = cat("Each model minus ", name, ", with the corrected ", view.level(),
                        severalPairs ? " interval, not adjusted for several pairs. " : " interval. ",
                        view.metric.direction == Direction::Higher ? "Left" : "Right", " of zero is worse.",
                        anyDifferent ? asterisk : "", limitRemark(view));
    return chart;
}

std::optional<Chart> nonNestedChart(const MetricView& view) {
    Chart chart{.name = "non-nested", .title = "Nested against non-nested"};
    for (const std::size_t index : view.metric.ranking) {
        const ModelAnalysis& model = view.metric.models[index];
        const Summary& s = model.summary;
        if (s.nonNestedGap && chart.rows.size() < mostRows) {
            const auto named = [&](std::string_view kind) {
                return view.metric.models.size() > 1 ? cat(shortened(model.name, 60), ", ", kind) : capitalised(kind);
            };
            chart.rows.push_back(
                {named("nested"), s.mean.value, errorBarOf(view, s, ErrorBar::Interval), view.format(s.mean)});
            chart.rows.push_back({named("non-nested"),
                                  s.nonNested.value,
                                  {},
                                  cat("gap ", view.format(s.nonNestedGap), "   ", view.format(s.nonNested)),
                                  Ink::Orange});
        }
    }
    if (chart.rows.empty()) {
        return std::nullopt;
    }
    const Extent extent = extentOf(chart);
    chart.x = valueAxis(view.label(), *extent.low, *extent.high, 5);
    chart.caption = cat("The nested estimate with its ", errorBarName(view, ErrorBar::Interval),
                        ", beside the non-nested score. A positive gap means that the non-nested score looks better.");
    return chart;
}

} // namespace ncv
