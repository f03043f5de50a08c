#pragma once

#include "core/report/charts/chart.h"

#include <QPainter>
#include <QRectF>

namespace ncv::ui {

/// Draws a chart for paper into `target`, in vectors if the painter's device has them. Needs a QApplication.
void paintChart(QPainter& painter, const Chart& chart, const QRectF& target);
/// The height that suits the chart on paper at this width.
int paperHeight(const Chart& chart, double width);

} // namespace ncv::ui
