#include "core/report/charts/comparison_charts.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/charts/chart_look.h"
#include "core/report/number_format.h"
#include "core/report/prose/verdict.h"
#include "core/stats/folds/comparison.h"
#include "core/stats/folds/model_analysis.h"
#include "core/stats/folds/summary.h"
#include "core/study/metrics/metric.h"
#include "core/study/presentation.h"

#include <cmath>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv::inline report {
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

Span errorBarOf(const MetricView& view, const ModelAnalysis& model, ErrorBar kind) {
    if (kind == ErrorBar::Interval) {
        return spanOf(view.paperInterval(model).value);
    }
    const Summary& summary = model.summary;
    const Figure& half = kind == ErrorBar::Sd ? summary.sd : summary.se;
    if (!half) {
        return std::nullopt;
    }
    return std::pair{*summary.mean - *half, *summary.mean + *half};
}

std::string errorBarName(const MetricView& view, ErrorBar kind) {
    if (kind == ErrorBar::Interval) {
        return view.intervalTitle(view.analysis.interval);
    }
    return kind == ErrorBar::Sd ? "standard deviation between folds (± 1 SD)" : "standard error (± 1 SE)";
}

std::string errorBarGist(const MetricView& view, ErrorBar kind) {
    if (kind == ErrorBar::Interval) {
        return cat("Estimate and ", view.intervalTitle(view.analysis.interval));
    }
    return kind == ErrorBar::Sd ? "Mean ± 1 SD" : "Mean ± 1 SE";
}

Extent extentOf(const Chart& chart) {
    Extent extent;
    for (const ChartRow& row : chart.rows) {
        extent.include(row);
    }
    return extent;
}

std::span<const std::size_t> shownModels(const MetricView& view) {
    return firstItems(view.metric.ranking, mostRows);
}

/// A sentence for the caption if some models are left out.
std::string limitRemark(const MetricView& view) {
    const std::size_t models = view.metric.ranking.size();
    return models <= mostRows ? "" : cat(" Only the best ", mostRows, " of ", models, " models are drawn.");
}

/// The vertical offset of a dot, which lies in the upper half of its bar so as to leave the error bar clear. Steps of
/// the golden ratio spread the dots evenly, and the same way every time.
double jitterOf(std::size_t dot) {
    constexpr double goldenFraction = 0.618034;
    constexpr double nearest = 0.2;
    constexpr double spread = 0.16;
    return -nearest - spread * std::fmod(goldenFraction * static_cast<double>(dot + 1), 1.0);
}

/// A dot for each outer score, in its model's row.
Trace foldDots(const MetricView& view) {
    Trace trace{.name = "Folds", .ink = Ink::Grey, .marker = Marker::Dot, .joined = false};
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

/// The length of a bar stands for its value, so the axis always holds zero.
Axis barAxis(std::string title, Extent extent) {
    extent.include(0.0);

    Axis axis = extent.axis(std::move(title));
    if (*extent.low == 0) {
        axis.min = 0; // No margin before the foot of the bars.
    }
    std::erase_if(axis.ticks, [&](const Tick& tick) { return tick.value < axis.min; });
    return axis;
}

/// A row with the model's name and mark, and nothing drawn yet.
ChartRow rowOfModel(const MetricView& view, std::size_t index) {
    const ModelAnalysis& model = view.metric.models[index];
    const ModelMark mark = markOfModel(view.study, model.model);
    return {.name = model.name, .ink = mark.ink, .marker = mark.marker};
}

/// The row of model a, for its difference from model b.
ChartRow differenceRow(const MetricView& view, const Comparison& pair) {
    ChartRow row = rowOfModel(view, pair.a);
    row.value = pair.difference;
    row.whisker = spanOf(pair.recommendedInterval);
    const NumberFormat format = view.format;
    row.valueText = pair.recommendedInterval ? format(pair.difference) : "no test";
    if (pair.recommendedInterval && *pair.difference != 0 && row.valueText == format(0.0)) {
        row.valueText.insert(0, "≈ "); // Its marker is not on zero.
    }
    return row;
}

/// The means with their error bars, but without an axis.
Chart chartOfMeans(const MetricView& view, std::string name) {
    const ErrorBar errorBar = view.study.presentation.errorBar;
    Chart chart{.name = name,
                .title = "Ranking",
                .gist = errorBarGist(view, errorBar),
                .subject = chartSubject(std::move(name), view)};
    for (const std::size_t index : shownModels(view)) {
        const Summary& summary = view.metric.models[index].summary;
        ChartRow row = rowOfModel(view, index);
        const Figure& centre = errorBar == ErrorBar::Interval ? summary.centreOf(view.analysis.interval) : summary.mean;
        row.value = centre.value;
        row.whisker = errorBarOf(view, view.metric.models[index], errorBar);
        row.valueText = view.format(centre);
        chart.rows.push_back(std::move(row));
    }
    chart.caption =
        cat(errorBar != ErrorBar::Interval || view.estimatesAreMeans() ? cat("Mean ", view.labelInSentence())
                                                                       : view.label(),
            " of each model, with its ", errorBarName(view, errorBar), ".");
    return chart;
}

std::string scoreAxisTitle(const MetricView& view) {
    return cat(view.label(), " (", view.directionPhrase(), ")");
}

/// Whether the pair's own interval excludes 0, though its adjusted p does not reach the level.
bool failsOnlyWhenAdjusted(const MetricView& view, const Comparison& pair) {
    return pair.recommended && pair.recommended->p < view.alpha() && !showsDifference(view, pair);
}

std::string differenceAxisTitle(const MetricView& view, const std::string& referenceName) {
    constexpr std::size_t longestMetric = 20;
    constexpr std::size_t longestReference = 30;
    const std::string start = cat("Difference in ", shortened(view.labelInSentence(), longestMetric), " from ");
    return characterCount(referenceName) > longestReference ? start + "the reference model" : start + referenceName;
}

std::string differencesCaption(const MetricView& view, const std::string& referenceName, const std::string& remark) {
    std::string caption =
        cat(view.label(), " of each model minus that of ", referenceName, ", with its ", view.level(), " CI");
    if (view.hasSeveralPairs()) {
        caption += ", not adjusted for the number of pairs";
    }
    caption += ".";
    if (!view.metric.directionAssumed) {
        caption += cat(view.metric.direction == Direction::Higher ? " Left" : " Right", " of zero is worse.");
    }
    if (!remark.empty()) {
        caption += cat(" ", remark);
    }
    return caption + limitRemark(view);
}

/// "Ridge, nested", or "Nested" if there is only one model.
std::string estimateRowName(const MetricView& view, const ModelAnalysis& model, std::string_view kind) {
    constexpr std::size_t longestName = 60;
    return view.metric.models.size() > 1 ? cat(shortened(model.name, longestName), ", ", kind) : capitalised(kind);
}

} // namespace

std::string adjustmentRemark(const MetricView& view, std::size_t reference) {
    std::vector<std::string> inDoubt;
    for (const std::size_t index : shownModels(view)) {
        if (index != reference && failsOnlyWhenAdjusted(view, view.metric.comparison(index, reference))) {
            inDoubt.push_back(nameInSentence(view, index));
        }
    }
    if (inDoubt.empty()) {
        return "";
    }
    return cat("For ", listInWords(inDoubt),
               " the interval excludes 0, but that is no evidence once the number of pairs is allowed for.");
}

Chart rankingChart(const MetricView& view) {
    return view.study.presentation.ranking == RankingStyle::Bars ? barChart(view) : dotChart(view);
}

Chart dotChart(const MetricView& view) {
    Chart chart = chartOfMeans(view, "ranking");
    chart.x = extentOf(chart).axis(scoreAxisTitle(view));
    chart.caption += limitRemark(view);
    return chart;
}

Chart barChart(const MetricView& view) {
    Chart chart = chartOfMeans(view, "means");
    chart.bars = true;
    Trace dots = foldDots(view);
    Extent extent = extentOf(chart);
    for (const Point& dot : dots.runs.front()) {
        extent.include(dot.x);
    }
    chart.x = barAxis(scoreAxisTitle(view), extent);
    chart.traces = {std::move(dots)};
    chart.caption += cat(" Dots are folds.", limitRemark(view));
    return chart;
}

std::optional<Chart> differencesChart(const MetricView& view, std::size_t reference) {
    constexpr std::size_t longestName = 120;
    constexpr int mostTicks = 6; // The rows' names and values leave the plot narrow.

    Chart chart{.name = "differences",
                .title = "Differences",
                .reference = Reference(),
                .subject = chartSubject("differences", view)};
    // The reference keeps its row, so that the rows are those of the ranking.
    for (const std::size_t index : shownModels(view)) {
        if (index == reference) {
            chart.rows.push_back(rowOfModel(view, index));
            chart.rows.back().valueText = "Reference";
            continue;
        }
        const Comparison pair = view.metric.comparison(index, reference);

        chart.rows.push_back(differenceRow(view, pair));
    }
    Extent extent = extentOf(chart);
    if (!extent.low) {
        return std::nullopt;
    }

    const double rope = view.rope();
    if (rope > 0) {
        chart.reference->band = {-rope, rope};
        chart.reference->bandName = cat("Practically equivalent (ROPE ±", roundedText(rope, 3), ")");
    }
    extent.include(-rope);
    extent.include(rope);

    const std::string referenceName = shortened(view.metric.models[reference].name, longestName);
    chart.x = valueAxis(differenceAxisTitle(view, referenceName), *extent.low, *extent.high, mostTicks);
    chart.caption = differencesCaption(view, referenceName, adjustmentRemark(view, reference));
    return chart;
}

std::optional<Chart> nonNestedChart(const MetricView& view) {
    Chart chart{
        .name = "non-nested", .title = "Nested against non-nested", .subject = chartSubject("non-nested", view)};
    for (const std::size_t index : view.metric.ranking) {
        const ModelAnalysis& model = view.metric.models[index];
        const Summary& summary = model.summary;
        if (!summary.nonNestedGap || chart.rows.size() >= mostRows) {
            continue;
        }
        // The non-nested score is a mean over folds, so only such a mean can stand beside it.
        const bool isEstimate = view.format(view.estimateOf(model)) == view.format(summary.mean);
        chart.rows.push_back({.name = estimateRowName(view, model, isEstimate ? "nested" : "nested, mean of folds"),
                              .value = summary.mean.value,
                              .whisker = isEstimate ? errorBarOf(view, model, ErrorBar::Interval) : std::nullopt,
                              .valueText = view.format(summary.mean)});
        chart.rows.push_back(
            {.name = estimateRowName(view, model, "non-nested"),
             .value = summary.nonNested.value,
             .valueText = cat("gap ", view.format(summary.nonNestedGap), "   ", view.format(summary.nonNested)),
             .ink = Ink::Orange,
             .marker = Marker::Square});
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

} // namespace ncv::inline report
