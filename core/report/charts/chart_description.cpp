#include "core/report/charts/chart_description.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

namespace ncv::inline report {
namespace {

std::string exactValue(double value) {
    constexpr int digits = 6;
    return replaceAll(roundedText(value, digits), "-", "−");
}

/// The label of the tick at that value. Absent between ticks.
std::optional<std::string> tickAt(const Axis& axis, double value) {
    const auto tick = std::ranges::find(axis.ticks, value, &Tick::value);
    return tick == axis.ticks.end() ? std::nullopt : std::optional(tick->label);
}

} // namespace

std::string rowDetails(const ChartRow& row) {
    std::string text = cat(row.name, ": ", row.value ? exactValue(*row.value) : row.valueText);
    if (row.whisker) {
        text += cat(" (", exactValue(row.whisker->first), " to ", exactValue(row.whisker->second), ")");
    }
    return text;
}

std::string pointDetails(const Chart& chart, const Trace& trace, Point point) {
    std::vector<std::string> lines;
    if (!trace.name.empty()) {
        lines.push_back(trace.name);
    }
    const double x = chart.hasLogarithmicX ? std::pow(10.0, point.x) : point.x;
    lines.push_back(cat(chart.x.title, ": ", tickAt(chart.x, point.x).value_or(exactValue(x))));
    if (chart.rows.empty()) {
        lines.push_back(cat(chart.y.title, ": ", exactValue(point.y)));
    } else {
        lines.push_back(chart.rows.at(static_cast<std::size_t>(std::max(std::round(point.y), 0.0))).name);
    }
    return join(lines, "\n");
}

std::string textAlternative(const Chart& chart) {
    std::vector<std::string> sentences{chart.caption};
    for (const ChartRow& row : chart.rows) {
        sentences.push_back(rowDetails(row) + ".");
    }
    for (const JoinedRows bar : chart.joinedRows.value_or(std::vector<JoinedRows>())) {
        sentences.push_back(
            cat("A bar runs from ", chart.rows[bar.first].name, " to ", chart.rows[bar.last].name, "."));
    }
    for (const Trace& trace : chart.traces) {
        Extent extent;
        for (const std::vector<Point>& run : trace.runs) {
            std::ranges::for_each(run, [&](const Point& point) { extent.include(point.y); });
        }
        if (chart.rows.empty() && extent.low && !trace.name.empty()) {
            sentences.push_back(cat(trace.name, ": ", exactValue(*extent.low), " to ", exactValue(*extent.high), "."));
        }
    }
    return join(sentences, " ");
}

} // namespace ncv::inline report
