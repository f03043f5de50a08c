#include "core/report/charts/chart_look.h"

#include "core/study/study.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

namespace ncv::inline report {
namespace {

using Range = std::optional<std::pair<double, double>>;

/// Takes out of a chart whatever lies beyond an axis, since not every format can clip it.
class Cutter {
public:
    explicit Cutter(const Axis& axis) : min_(axis.min), max_(axis.max) {}

    bool hasCut() const { return hasCut_; }

    bool keeps(double value) {
        const bool isInside = value >= min_ && value <= max_;
        hasCut_ = hasCut_ || !isInside;
        return isInside;
    }

    void cut(Range& range) {
        if (!range || (keeps(range->first) && keeps(range->second))) {
            return;
        }
        range = {std::max(range->first, min_), std::min(range->second, max_)};
        if (range->first > range->second) {
            range.reset();
        }
    }

    /// A line breaks where a point is left out.
    void cut(Trace& trace, double Point::* value) {
        std::vector<std::vector<Point>> runs;
        for (const std::vector<Point>& run : trace.runs) {
            runs.emplace_back();
            for (const Point& point : run) {
                if (keeps(point.*value)) {
                    runs.back().push_back(point);
                } else {
                    runs.emplace_back();
                }
            }
        }
        std::erase(runs, std::vector<Point>());
        trace.runs = std::move(runs);
    }

private:
    double min_;
    double max_;
    bool hasCut_ = false;
};

/// Whether an axis can be drawn between these ends.
bool isUsableRange(double low, double high) {
    constexpr double leastRelativeRange = 1e-10;
    constexpr double leastRange = 1e-280;
    return high - low > std::max(leastRelativeRange * std::max(std::abs(low), std::abs(high)), leastRange);
}

/// The whisker, or without one the value alone.
Range rangeOfRow(const ChartRow& row) {
    return row.value && !row.whisker ? std::pair(*row.value, *row.value) : row.whisker;
}

void cutToAxis(Chart& chart) {
    Cutter cutter(chart.axisOfValues());
    for (Trace& trace : chart.traces) {
        cutter.cut(trace, chart.rows.empty() ? &Point::y : &Point::x);
    }
    for (ChartRow& row : chart.rows) {
        if (const Range range = rangeOfRow(row)) {
            row.passesStart = range->first < chart.x.min;
            row.passesEnd = range->second > chart.x.max;
        }
        cutter.cut(row.whisker);
        if (row.value && !cutter.keeps(*row.value)) {
            row.value.reset();
        }
    }
    if (chart.reference) {
        cutter.cut(chart.reference->band);
        if (!cutter.keeps(chart.reference->value)) {
            chart.reference.reset();
        }
    }
    chart.isCut = cutter.hasCut();
}

void cutToHorizontalAxis(Chart& chart) {
    Cutter cutter(chart.x);
    for (Trace& trace : chart.traces) {
        cutter.cut(trace, &Point::x);
    }
    chart.isCut = chart.isCut || cutter.hasCut();
}

/// False if it stays as it is. The scores may have moved past the one end that was set.
bool setRange(Axis& axis, std::optional<double> low, std::optional<double> high) {
    if ((!low && !high) || !isUsableRange(low.value_or(axis.min), high.value_or(axis.max))) {
        return false;
    }
    axis = exactAxis(axis.title, low.value_or(axis.min), high.value_or(axis.max));
    return true;
}

} // namespace

ChartSubject chartSubject(std::string name, const MetricView& view, const ModelAnalysis* model) {
    return {.chart = std::move(name),
            .dataSet = view.study.dataSets[view.metric.dataSet].name,
            .metric = view.definition().name,
            .model = model != nullptr ? modelName(view.study, model->model) : ""};
}

bool hasFreeRange(const Chart& chart) {
    return !chart.bars && chart.rowsHaveValues && !chart.joinedRows;
}

bool hasTwoFreeRanges(const Chart& chart) {
    return chart.standsInPair && chart.rows.empty();
}

Chart withLook(Chart chart, const Presentation& presentation) {
    chart.look = presentation.lookOf(chart.subject);
    if (hasFreeRange(chart) && setRange(chart.rows.empty() ? chart.y : chart.x, chart.look.low, chart.look.high)) {
        cutToAxis(chart);
    }
    if (hasTwoFreeRanges(chart) && setRange(chart.x, chart.look.left, chart.look.right)) {
        cutToHorizontalAxis(chart);
    }
    if (chart.isCut) {
        chart.caption += " What lies beyond the axis is not drawn.";
    }
    return chart;
}

} // namespace ncv::inline report
