#include "core/report/charts/tuning_chart.h"

#include "core/base/text.h"
#include "core/report/number_format.h"
#include "core/stats/folds/summary.h"
#include "core/study/metrics/catalogue.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace ncv {
namespace {

constexpr std::size_t mostCurves = 50;
constexpr std::size_t mostNamedCurves = 6; // As many as there are colours to tell apart.

/// `positions` are the penalties, or on a logarithmic axis their logarithms.
Axis penaltyAxis(const std::string& parameter, const std::vector<double>& positions, bool logarithmic) {
    Axis axis = valueAxis(parameter, std::ranges::min(positions), std::ranges::max(positions));
    if (!logarithmic) {
        return axis;
    }
    const auto isPowerOfTen = [](const Tick& tick) { return std::abs(tick.value - std::round(tick.value)) < 1e-9; };
    if (std::ranges::count_if(axis.ticks, isPowerOfTen) > 1) {
        std::erase_if(axis.ticks, std::not_fn(isPowerOfTen));
    }
    for (Tick& tick : axis.ticks) {
        tick.label = significantText(std::pow(10.0, tick.value), isPowerOfTen(tick) ? 1 : 3);
    }
    axis.title += " (logarithmic scale)";
    return axis;
}

Trace curveOfFold(std::size_t fold, bool isNamed, std::vector<Point> points) {
    Trace trace{.marker = Marker::None, .runs = {std::move(points)}};
    if (isNamed) {
        trace.name = cat("Fold ", fold + 1);
        trace.ink = static_cast<Ink>(fold);
    } else if (fold == 0) {
        trace.name = "Outer folds";
    }
    return trace;
}

} // namespace

std::optional<Chart> tuningChart(const MetricView& view, const ModelAnalysis& model) {
    const auto& fitting = view.modelOf(model).fitting;
    const auto& run = view.study.run;
    if (!run || !fitting || fitting->innerScores.empty() || run->grid.size() < 2 ||
        metricKey(run->metric) != metricKey(view.metric.name)) {
        return std::nullopt;
    }
    const bool logarithmic = std::ranges::min(run->grid) > 0;
    std::vector<double> positions;
    for (const double penalty : run->grid) {
        positions.push_back(logarithmic ? std::log10(penalty) : penalty);
    }
    Chart chart{.name = "tuning",
                .title = "Inner score against the penalty",
                .x = penaltyAxis(fitting->parameter, positions, logarithmic)};

    const std::size_t curves = std::min(fitting->innerScores.size(), mostCurves);
    const bool areNamed = curves <= mostNamedCurves && run->repeats == 1;
    const auto merit = [&](const Point& point) { return signOf(view.metric.direction) * point.y; };
    Trace chosen{.name = "Chosen", .ink = Ink::Text, .marker = Marker::Diamond, .joined = false, .runs = {{}}};
    Extent extent;
    for (std::size_t fold = 0; fold < curves; ++fold) {
        std::vector<Point> points;
        for (std::size_t index = 0; index < positions.size(); ++index) {
            points.push_back({positions[index], fitting->innerScores[fold][index]});
            extent.include(points.back().y);
        }
        chosen.runs.front().push_back(std::ranges::max(points, {}, merit));
        std::ranges::sort(points, {}, &Point::x);
        chart.traces.push_back(curveOfFold(fold, areNamed, std::move(points)));
    }
    chart.traces.push_back(std::move(chosen));

    chart.y = extent.axis(cat("Inner ", view.labelInSentence()));
    const std::string folds =
        curves < fitting->innerScores.size() ? cat("of the first ", curves, " outer folds") : "outer fold";
    chart.caption = cat("Mean inner ", view.labelInSentence(), " of ", model.name, " against ", fitting->parameter,
                        ", a line for each ", folds, ".");
    return chart;
}

} // namespace ncv
