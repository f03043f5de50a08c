#include "core/report/charts/parameter_chart.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/charts/chart_look.h"
#include "core/report/charts/fold_chart.h"
#include "core/study/cell.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

namespace ncv::inline report {
namespace {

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
