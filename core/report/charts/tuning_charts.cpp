#include "core/report/charts/tuning_charts.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/charts/chart_look.h"
#include "core/report/charts/fold_chart.h"
#include "core/report/number_format.h"
#include "core/stats/folds/summary.h"
#include "core/study/cell.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/metrics/metric.h"
#include "core/study/plan/run_record.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <limits>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace ncv::inline report {
namespace {

constexpr std::size_t mostCurves = 50;     // More would hide each other.
constexpr std::size_t mostNamedCurves = 6; // As many as there are colours to tell apart.

enum class GridScale { Linear, Logarithmic };

/// Whether the program tuned this model over more than one candidate, and this is the run's reported metric.
bool hasTuningCurves(const MetricView& view, const ModelAnalysis& model) {
    const auto& fitting = view.modelOf(model).fitting;
    const auto& run = view.study.run;
    if (!run || !fitting || fitting->innerScores.empty()) {
        return false;
    }
    return fitting->innerScores.front().size() > 1 && metricKey(run->metric) == metricKey(view.definition().name);
}

std::string tunedLabelOf(const Fitting& fitting) {
    return inSentence(metricLabel(fitting.tunedMetric));
}

/// The parameter on the x axis: the first of those with the most values.
const TunedParameter& chartedParameter(const Fitting& fitting) {
    return *std::ranges::max_element(fitting.parameters, {},
                                     [](const TunedParameter& parameter) { return parameter.values.size(); });
}

/// For each value of the charted parameter, the best score of the fold's candidates that have it.
std::vector<double> bestScoresAlong(const Fitting& fitting, std::size_t fold, Direction direction) {
    const TunedParameter& charted = chartedParameter(fitting);
    // The candidates run through the grid with the last parameter changing fastest.
    const auto chartedIndex = static_cast<std::size_t>(&charted - fitting.parameters.data());
    std::size_t stride = 1;
    for (const TunedParameter& later : std::span(fitting.parameters).subspan(chartedIndex + 1)) {
        stride *= later.values.size();
    }
    std::vector<double> best(charted.values.size(), -signOf(direction) * std::numeric_limits<double>::infinity());
    for (std::size_t candidate = 0; candidate < fitting.innerScores[fold].size(); ++candidate) {
        double& soFar = best[candidate / stride % best.size()];
        soFar = std::ranges::max(soFar, fitting.innerScores[fold][candidate], {},
                                 [&](double score) { return signOf(direction) * score; });
    }
    return best;
}

/// The x of each value: itself, or its logarithm.
std::vector<double> gridPositions(std::vector<double> grid, GridScale scale) {
    if (scale == GridScale::Logarithmic) {
        for (double& value : grid) {
            value = std::log10(value);
        }
    }
    return grid;
}

/// For a tick of a logarithmic axis, whose value is an exponent.
bool isPowerOfTen(const Tick& tick) {
    constexpr double tolerance = 1e-9;
    return std::abs(tick.value - std::round(tick.value)) < tolerance;
}

Axis gridAxis(const std::string& parameter, const std::vector<double>& positions, GridScale scale) {
    Axis axis = valueAxis(parameter, std::ranges::min(positions), std::ranges::max(positions));
    if (scale == GridScale::Linear) {
        return axis;
    }

    if (std::ranges::count_if(axis.ticks, isPowerOfTen) > 1) {
        std::erase_if(axis.ticks, std::not_fn(isPowerOfTen));
    }
    for (Tick& tick : axis.ticks) {
        const int digits = isPowerOfTen(tick) ? 1 : 3;
        tick.label = significantText(std::pow(10.0, tick.value), digits);
    }
    axis.title += " (logarithmic scale)";
    return axis;
}

/// A named curve has its own colour and legend entry. The others share one of each.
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

std::string tuningCaption(const MetricView& view, const ModelAnalysis& model, std::size_t curves) {
    const Fitting& fitting = *view.modelOf(model).fitting;
    const TunedParameter& charted = chartedParameter(fitting);
    std::string start = cat("Mean inner ", tunedLabelOf(fitting), " of ", model.name, " against ", charted.name);
    if (fitting.innerScores.front().size() > charted.values.size()) {
        start += ", at the best of its other settings";
    }
    if (curves < fitting.innerScores.size()) {
        return cat(start, ", a line for each of the first ", curves, " outer folds.");
    }
    return cat(start, ", a line for each outer fold.");
}

constexpr std::size_t mostValueRows = 12;
constexpr std::size_t mostChoicePoints = 1000; // Of more folds, an even sample is drawn.
constexpr std::size_t longestParameterLabel = 60;

/// Those of the parameter's values that are numbers.
std::vector<double> numericValues(const ParameterChoices& parameter) {
    std::vector<double> numbers;
    for (const ValueCount& value : parameter.values) {
        appendIfAny(numbers, typedScoreCell(value.text, DecimalMark::Comma).number());
    }
    return numbers;
}

/// Gives the chart a y axis for these ascending numbers, and returns the y of each.
std::vector<double> placeOnAxis(Chart& chart, const std::string& name, std::vector<double> numbers) {
    constexpr double widestLinearRatio = 100;
    std::string title = name;
    if (numbers.front() > 0 && numbers.back() > widestLinearRatio * numbers.front()) {
        title = cat("log10 of ", name);
        for (double& number : numbers) {
            number = std::log10(number);
        }
    }
    chart.y = valueAxis(std::move(title), std::ranges::min(numbers), std::ranges::max(numbers));
    return numbers;
}

/// Gives the chart a row for each value, and returns the y of each. Values past mostValueRows share a last row.
std::vector<double> placeInRows(Chart& chart, const std::string& name, const std::vector<ValueCount>& values) {
    std::vector<double> heights;
    std::size_t otherFolds = 0;
    for (const ValueCount& value : values) {
        heights.push_back(static_cast<double>(chart.rows.size()));
        if (chart.rows.size() < mostValueRows) {
            chart.rows.push_back({.name = cat(name, " = ", shortened(value.text, longestParameterLabel)),
                                  .valueText = counted(value.count, "fold")});
        } else {
            otherFolds += value.count;
        }
    }
    if (otherFolds > 0) {
        chart.rows.push_back({.name = "other values", .valueText = counted(otherFolds, "fold")});
    }
    return heights;
}

/// `heights` gives the y of each of the parameter's values.
Trace choicesByFold(const ParameterChoices& parameter, const std::vector<double>& heights) {
    Trace trace{.joined = false};
    std::vector<Point>& points = trace.runs.emplace_back();
    const std::size_t step = 1 + parameter.byFold.size() / mostChoicePoints;
    for (std::size_t row = 0; row < parameter.byFold.size(); row += step) {
        if (const auto& chosen = parameter.byFold[row]) {
            points.push_back({static_cast<double>(row + 1), heights[*chosen]});
        }
    }
    return trace;
}

} // namespace

std::optional<Chart> tuningChart(const MetricView& view, const ModelAnalysis& model) {
    if (!hasTuningCurves(view, model)) {
        return std::nullopt;
    }

    const auto& fitting = view.modelOf(model).fitting;
    const auto& run = view.study.run;
    const TunedParameter& parameter = chartedParameter(*fitting);
    const auto [least, most] = std::ranges::minmax(parameter.values);
    const GridScale scale = least > 0 && most >= 10 * least ? GridScale::Logarithmic : GridScale::Linear;
    const std::vector<double> positions = gridPositions(parameter.values, scale);
    Chart chart{.name = "tuning",
                .title = cat("Inner score against ", parameter.name),
                .x = gridAxis(parameter.name, positions, scale),
                .hasLogarithmicX = scale == GridScale::Logarithmic,
                .subject = chartSubject("tuning", view, &model)};

    const std::size_t curves = std::min(fitting->innerScores.size(), mostCurves);
    const bool areNamed = curves <= mostNamedCurves && run->repeats == 1;
    const Direction direction = metricKindOf(fitting->tunedMetric).direction.value_or(view.metric.direction);
    const auto signedScore = [&](const Point& point) { return signOf(direction) * point.y; };
    Trace chosen{.name = "Chosen", .ink = Ink::Text, .marker = Marker::Diamond, .joined = false, .runs = {{}}};
    Extent extent;
    for (std::size_t fold = 0; fold < curves; ++fold) {
        const std::vector<double> scores = bestScoresAlong(*fitting, fold, direction);
        std::vector<Point> points;
        for (std::size_t index = 0; index < positions.size(); ++index) {
            points.push_back({positions[index], scores[index]});
            extent.include(points.back().y);
        }
        chosen.runs.front().push_back(std::ranges::max(points, {}, signedScore));
        std::ranges::sort(points, {}, &Point::x);
        chart.traces.push_back(curveOfFold(fold, areNamed, std::move(points)));
    }
    chart.traces.push_back(std::move(chosen));

    chart.y = extent.axis(cat("Inner ", tunedLabelOf(*fitting)));
    chart.caption = tuningCaption(view, model, curves);
    return chart;
}

Chart parameterChart(const MetricView& view, const ModelAnalysis& model, const ParameterChoices& parameter) {
    const std::string name = shortened(parameter.name, longestParameterLabel);
    Chart chart{.name = cat("param:", parameter.name),
                .title = name,
                .caption = cat("The value of ", name, " that each fold chose."),
                .x = foldAxis(view.modelOf(model)),
                .gist = "As each fold chose it"};
    chart.subject = chartSubject(chart.name, view, &model);

    std::vector<double> numbers = numericValues(parameter);
    const bool allNumeric = numbers.size() == parameter.values.size();
    std::vector<double> heights;
    if (allNumeric && numbers.size() > mostValueRows) {
        heights = placeOnAxis(chart, name, std::move(numbers));
    } else {
        heights = placeInRows(chart, name, parameter.values);
        chart.rowsHaveValues = false;
    }
    chart.traces = {choicesByFold(parameter, heights)};
    return chart;
}

} // namespace ncv::inline report
