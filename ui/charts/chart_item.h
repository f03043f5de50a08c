#pragma once

#include "core/report/charts/chart.h"
#include "ui/charts/chart_marks.h"
#include "ui/charts/chart_style.h"

#include <QChart>
#include <QPainter>
#include <QPointF>
#include <QRectF>
#include <QSizeF>

#include <cstddef>
#include <vector>

class QAreaSeries;

class QLineSeries;
class QValueAxis;

namespace ncv::ui {

/// A Chart drawn by Qt Charts. Qt's own axes are hidden and run from 0 to 1, since they lose their labels on tiny
/// ranges.
class ChartItem : public QChart {
public:
    ChartItem();

    /// Reuses the axes and series, which is several times quicker than building a chart.
    void present(Chart chart, const ChartStyle& style, QSizeF size);
    const Chart& chart() const { return chart_; }
    PlotScale scale() const { return {chart_, plotArea()}; }

private:
    class Layer;

    void updateLines();
    void updateReference();
    void updateBand();
    /// The series for a line, created if `index` is one past the last.
    QLineSeries* lineSeries(std::size_t index);
    /// The point on Qt's axes, which run from 0 to 1.
    QPointF toUnitSquare(Point point) const;
    /// Where a value of the reference lies from 0 to 1: on x if the chart has rows, and on y otherwise.
    double referencePosition(double value) const;

    Chart chart_;
    ChartStyle style_;
    QValueAxis* x_;
    QValueAxis* y_;
    QAreaSeries* band_;
    QLineSeries* reference_;
    std::vector<QLineSeries*> lines_;
    Layer* grid_;
    Layer* overlay_;
};

/// Draws a chart for paper into `target`, in vectors if the painter's device has them. Needs a QApplication.
void paintChart(QPainter& painter, const Chart& chart, const QRectF& target);
/// The size that suits the chart on paper, in 1/96 inch, where a page's text is that wide.
QSizeF paperSize(const Chart& chart, double pageWidth);

} // namespace ncv::ui
