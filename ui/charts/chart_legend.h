#pragma once

#include "core/report/charts/chart.h"
#include "ui/charts/chart_style.h"

class QPainter;

namespace ncv::ui {

/// 0 if the chart has nothing to name.
double legendHeight(const Chart& chart, const ChartStyle& style, double width);

void drawLegend(QPainter& painter, const Chart& chart, const ChartStyle& style, double top, double width);

} // namespace ncv::ui
