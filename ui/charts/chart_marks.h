#pragma once

#include "core/report/charts/chart.h"
#include "ui/charts/chart_style.h"

#include <QPainter>
#include <QPointF>
#include <QRectF>

#include <cstddef>

namespace ncv::ui {

/// From a chart's values to the pixels of its plot.
struct PlotScale {
    const Chart& chart;
    QRectF plot;

    QPointF operator()(Point point) const;
    double valueAtX(double x) const;
};

/// Above this many points, a line of each pixel column's extremes stands for the markers.
constexpr std::size_t mostMarkers = 1000;
/// Above this many points, markers are drawn small, and without the lines that would hide them.
constexpr std::size_t mostUncrowdedPoints = 40;
std::size_t pointCount(const Trace& trace);

/// A line at each tick of the axis of values.
void drawGrid(QPainter& painter, const ChartStyle& style, const PlotScale& scale);

/// A row's error bar and marker, at the height of row `y`.
void drawRow(QPainter& painter, const ChartStyle& style, const PlotScale& scale, const ChartRow& row, double y);

/// Markers, bars and error bars, which Qt Charts lacks or draws slowly.
void drawMarks(QPainter& painter, const ChartStyle& style, const PlotScale& scale);

} // namespace ncv::ui
