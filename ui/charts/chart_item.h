#pragma once

#include "core/report/charts/chart.h"
#include "ui/charts/chart_marks.h"
#include "ui/charts/chart_style.h"

#include <QChart>
#include <QPointF>
#include <QSizeF>

#include <cstddef>
#include <vector>

class QAreaSeries;
class QCategoryAxis;
class QLineSeries;

namespace ncv::ui {

/// A Chart drawn by Qt Charts. Its axes run from 0 to 1, since Qt's lose their labels on tiny ranges.
class ChartItem : public QChart {
public:
    ChartItem();

    /// Reuses the axes and series, which is several times quicker than building a chart.
    void present(Chart chart, const ChartStyle& style, QSizeF size);
    const Chart& chart() const { return chart_; }
    PlotScale scale() const { return {chart_, plotArea()}; }

private:
    class Layer;

    void applyStyle();
    void updateLines();
    void updateReference();
    QLineSeries* line(std::size_t index);
    QPointF unit(Point point) const;

    Chart chart_;
    ChartStyle style_;
    QCategoryAxis* x_;
    QCategoryAxis* y_;
    QAreaSeries* band_;
    QLineSeries* reference_;
    std::vector<QLineSeries*> lines_;
    Layer* grid_;
    Layer* overlay_;
};

} // namespace ncv::ui
