#pragma once

#include "core/report/charts/chart.h"

#include <QPainter>
#include <QRectF>
#include <QSizeF>

namespace ncv::ui {

/// Draws a chart for paper into `target`, in vectors if the painter's device has them. Needs a QApplication.
void paintChart(QPainter& painter, const Chart& chart, const QRectF& target);
/// The size that suits the chart on paper, in 1/96 inch, where a page's text is that wide.
QSizeF paperSize(const Chart& chart, double pageWidth);

} // namespace ncv::ui
