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

constexpr std::size_t mostRows = 20;  // What a page holds.
constexpr std::size_t mostDots = 200; // In one row. More would hide its bar.

Span spanOf(const std::optional<Interval>& interval) {
    if (!interval) {
        return std::nullopt;
    }
    return std::pair{interval->low, interval->high};
}

Span errorBarOf(const MetricView& view, const Summary& summary, ErrorBar kind) {
    if (kind == ErrorBar::Interval) {
        return spanOf(summary.interval(view.analysis.headline).value);
    }
    const Figure& half = kind == ErrorBar::Sd ? summary.sd : summary.se;
    if (!half) {
        return std::nullopt;
    }
    return std::pair{*summary.mean - *half, *summary.mean + *half};
}

std::string errorBarName(const MetricView& view, ErrorBar kind) {
    if (kind == ErrorBar::Interval) {
        return view.intervalTitle(view.analysis.headline);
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

/// A sentence for the caption if some models are left out.
std::string limitRemark(const MetricView& view) {
    const std::size_t models = view.metric.ranking.size();
    if (models <= mostRows) {
        return "";
    }
    return cat(" Only the best ", mostRows, " of ", models, " models are drawn.");
}

/// The vertical offset of a dot, within a quarter of a row. Steps of the golden ratio spread the dots evenly, and
/// the same way every time.
double jitterOf(std::size_t dot) {
    constexpr double goldenFraction = 0.618034;
    const double centred = std::fmod(goldenFraction * static_cast<double>(dot + 1), 1.0) - 0.5;
    return 0.5 * centred;
}

/// A dot for each outer score, in its model's row.
Trace foldDots(const MetricView& view) {
    Trace trace{.name = "Folds", .ink = Ink::Blue, .marker = Marker::Dot, .joined = false};
    std::vector<Point>& dots = trace.runs.emplace_back();
    const std::span<const std::size_t> models = shownModels(view);
    for (std::size_t row = 0; row < models.size(); ++row) {
        const std::vector<FoldValues>& folds = view.metric.models[models[row]].folds;
        const std::size_t step = 1 + (folds.size() - 1) / mostDots;
        if (step > 1) {
            trace.name = "A sample of the folds";
        }
        for (std::size_t fold = 0; fold < folds.size(); fold += step) {
            if (folds[fold].outer) {
                dots.push_back({*folds[fold].outer, static_cast<double>(row) + jitterOf(dots.size())});
            }
        }
    }
    return trace;
}

/// Bars start at zero, unless the scores would then crowd into less than a fifth of the plot.
Axis barAxis(std::string title, Extent extent) {
    constexpr double mostRangesFromZero = 4;
    const double distanceFromZero = std::max(*extent.low, -*extent.high);
    if (distanceFromZero > mostRangesFromZero * (*extent.high - *extent.low)) {
        title += " (the axis does not start at 0)";
    } else {
        extent.include(0.0);
    }

    Axis axis = extent.axis(std::move(title));
    if (*extent.low == 0) {
        axis.min = 0; // No margin before the foot of the bars.
    }
    std::erase_if(axis.ticks, [&](const Tick& tick) { return tick.value < axis.min; });
    return axis;
}

/// The row of model a, for its difference from model b.
ChartRow differenceRow(const MetricView& view, const Comparison& pair) {
    ChartRow row{.name = view.metric.models[pair.a].name,
                 .value = pair.difference,
                 .whisker = spanOf(pair.interval),
                 .valueText = "no test"};
    const bool differs = showsDifference(view, pair);
    if (differs) {
        row.ink = Ink::Red;
    }
    if (pair.interval) {
        const std::string_view asterisk = differs ? "* " : "";
        row.valueText = cat(asterisk, view.format(pair.difference), " (", view.format(*pair.interval), ")");
    }
    return row;
}

std::string differenceAxisTitle(const MetricView& view, const std::string& referenceName) {
    constexpr std::size_t longestMetric = 20;
    constexpr std::size_t longestReference = 30;
    const std::string start = cat("Difference in ", shortened(view.labelInSentence(), longestMetric), " from ");
    if (characterCount(referenceName) > longestReference) {
        return start + "the reference model";
    }
    return start + referenceName;
}

std::string differencesCaption(const MetricView& view, const std::string& referenceName, bool anyDifferent) {
    std::string caption = cat("Each model minus ", referenceName, ", with the corrected ", view.level(), " interval");
    if (view.hasSeveralPairs()) {
        caption += ", not adjusted for several pairs";
    }

    const std::string_view worseSide = view.metric.direction == Direction::Higher ? "Left" : "Right";
    caption += cat(". ", worseSide, " of zero is worse.");
    if (anyDifferent) {
        const std::string_view test = view.hasSeveralPairs() ? "Holm-adjusted" : "corrected";
        caption += cat(" An asterisk marks a difference that the ", test, " test supports.");
    }
    return caption + limitRemark(view);
}

/// "Ridge, nested", or "Nested" if there is only one model.
std::string estimateRowName(const MetricView& view, const ModelAnalysis& model, std::string_view kind) {
    constexpr std::size_t longestName = 60;
    if (view.metric.models.size() > 1) {
        return cat(shortened(model.name, longestName), ", ", kind);
    }
    return capitalised(kind);
}

} // namespace

Chart meansChart(const MetricView& view, ErrorBar errorBar) {
    Chart chart{.name = "means", .title = "Mean of each model", .bars = true};
    for (const std::size_t index : shownModels(view)) {
        const ModelAnalysis& model = view.metric.models[index];
        chart.rows.push_back({.name = model.name,
                              .value = model.summary.mean.value,
                              .whisker = errorBarOf(view, model.summary, errorBar),
                              .valueText = view.format(model.summary.mean)});
    }

    Trace dots = foldDots(view);
    Extent extent = extentOf(chart);
    for (const Point& dot : dots.runs.front()) {
        extent.include(dot.x);
    }
    chart.x = barAxis(view.label(), extent);

    // The rows draw the means. This trace has no points, and only names them in the legend.
    Trace means{.name = cat("Mean, ", errorBarName(view, errorBar)), .ink = Ink::Text, .marker = Marker::Diamond};
    chart.traces = {std::move(dots), std::move(means)};
    chart.caption = cat("Mean ", view.labelInSentence(), " of each model. Error bars are ",
                        errorBarName(view, errorBar), "; dots are folds.", limitRemark(view));
    return chart;
}

std::optional<Chart> differencesChart(const MetricView& view, std::size_t reference) {
    constexpr std::size_t longestName = 120;
    constexpr int mostTicks = 6; // The rows' names and values leave the plot narrow.

    Chart chart{.name = "differences", .title = "Differences", .reference = Reference{.name = "No difference"}};
    bool anyDifferent = false;
    for (const std::size_t index : shownModels(view)) {
        if (index == reference) {
            continue;
        }
        const Comparison pair = view.metric.comparison(index, reference);
        anyDifferent = anyDifferent || showsDifference(view, pair);
        chart.rows.push_back(differenceRow(view, pair));
    }
    Extent extent = extentOf(chart);
    if (!extent.low) {
        return std::nullopt;
    }

    const double rope = view.rope();
    if (rope > 0) {
        chart.reference->band = {-rope, rope};
        chart.reference->bandName = "Practically equivalent";
    }
    extent.include(-rope);
    extent.include(rope);

    const std::string referenceName = shortened(view.metric.models[reference].name, longestName);
    chart.x = valueAxis(differenceAxisTitle(view, referenceName), *extent.low, *extent.high, mostTicks);
    chart.caption = differencesCaption(view, referenceName, anyDifferent);
    return chart;
}

std::optional<Chart> nonNestedChart(const MetricView& view) {
    Chart chart{.name = "non-nested", .title = "Nested against non-nested"};
    for (const std::size_t index : view.metric.ranking) {
        const ModelAnalysis& model = view.metric.models[index];
        const Summary& summary = model.summary;
        if (!summary.nonNestedGap || chart.rows.size() >= mostRows) {
            continue;
        }
        chart.rows.push_back({.name = estimateRowName(view, model, "nested"),
                              .value = summary.mean.value,
                              .whisker = errorBarOf(view, summary, ErrorBar::Interval),
                              .valueText = view.format(summary.mean)});
        chart.rows.push_back(
            {.name = estimateRowName(view, model, "non-nested"),
             .value = summary.nonNested.value,
             .valueText = cat("gap ", view.format(summary.nonNestedGap), "   ", view.format(summary.nonNested)),
             .ink = Ink::Orange});
    }
    if (chart.rows.empty()) {
        return std::nullopt;
    }

    constexpr int mostTicks = 5; // The rows' names and values leave the plot narrow.
    const Extent extent = extentOf(chart);
    chart.x = valueAxis(view.label(), *extent.low, *extent.high, mostTicks);
    chart.caption = cat("The nested estimate with its ", errorBarName(view, ErrorBar::Interval),
                        ", beside the non-nested score. A positive gap means that the non-nested score looks better.");
    return chart;
}

} // namespace ncv
