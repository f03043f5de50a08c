#pragma once

#include "core/report/charts/chart.h"
#include "ui/charts/chart_marks.h"
#include "ui/charts/chart_style.h"
#include "ui/charts/rank_layout.h"

#include <QRectF>
#include <QSizeF>

class QPainter;

class QPainter;

namespace ncv::ui {

// The words around a plot. Qt Charts would cut them to "...", or clip the last label.

/// What the words around it leave for the plot, in a chart of this size.
QRectF plotAreaOf(const Chart& chart, const ChartStyle& style, QSizeF size);

/// `plain` for a chart without rows, and more if it has a title; otherwise what the rows need.
int heightFor(const Chart& chart, const ChartStyle& style, double width, int plain);

void drawWords(QPainter& painter, const ChartStyle& style, const PlotScale& scale, QSizeF size);

/// For a critical-difference diagram, under its title.
RankLayout rankLayoutOf(const Chart& chart, const ChartStyle& style, double width);

/// 0 if the chart has nothing to name.
double legendHeight(const Chart& chart, const ChartStyle& style, double width);

void drawLegend(QPainter& painter, const Chart& chart, const ChartStyle& style, double top, double width);

} // namespace ncv::ui
