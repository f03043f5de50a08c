#pragma once

#include "core/report/charts/chart.h"
#include "ui/charts/chart_style.h"

#include <QMargins>
#include <QMarginsF>
#include <QPainter>
#include <QRectF>

// The words around a plot: the legend and the rows' names and values. Qt Charts would cut them to "...".
namespace ncv::ui {

/// The room that those words need around the axes of a chart of this width.
QMargins marginsFor(const Chart& chart, const ChartStyle& style, double width);
/// `plain` for a chart without rows; otherwise what the rows need.
int heightFor(const Chart& chart, const ChartStyle& style, double width, int plain);

void drawLegend(QPainter& painter, const Chart& chart, const ChartStyle& style, double width);
void drawRowTexts(QPainter& painter, const Chart& chart, const ChartStyle& style, const QRectF& plot, double width);

} // namespace ncv::ui
