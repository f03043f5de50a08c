#include "ui/charts/chart_marks.h"

#include <QColor>
#include <QLineF>
#include <QList>
#include <QPen>
#include <Qt>

#include <algorithm>

namespace ncv::ui {
namespace {

void drawBars(QPainter& painter, const ChartStyle& style, const PlotScale& scale) {
    const Chart& chart = scale.chart;
    const double half = std::min(0.36 * scale.plot.height() / static_cast<double>(chart.rows.size()), 13.0);
    const double base = std::clamp(0.0, chart.x.min, chart.x.max);
    for (std::size_t index = 0; index < chart.rows.size(); ++index) {
        if (const ChartRow& row = chart.rows[index]; row.value) {
            const auto y = static_cast<double>(index);
            painter.fillRect(
                QRectF(scale({base, y}) - QPointF(0, half), scale({*row.value, y}) + QPointF(0, half)).normalized(),
                style.tint(row.ink, 70));
        }
    }
}

void drawWhiskers(QPainter& painter, const ChartStyle& style, const PlotScale& scale) {
    const Chart& chart = scale.chart;
    for (std::size_t index = 0; index < chart.rows.size(); ++index) {
        const ChartRow& row = chart.rows[index];
        const auto y = static_cast<double>(index);
        const QColor colour = chart.bars ? style.text : style.colour(row.ink);
        if (row.whisker) {
            const QPointF low = scale({row.whisker->first, y});
            const QPointF high = scale({row.whisker->second, y});
            const QPointF cap(0, 4);
            painter.setPen(QPen(colour, 1.4));
            painter.drawLines(QList<QLineF>{{low, high}, {low - cap, low + cap}, {high - cap, high + cap}});
        }
        if (row.value) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(colour);
            drawMarker(painter, Marker::Diamond, scale({*row.value, y}), chart.bars ? 3 : 4);
        }
    }
}

void drawMarkers(QPainter& painter, const ChartStyle& style, const PlotScale& scale, const Trace& trace) {
    const std::size_t count = pointCount(trace);
    if (trace.joined && count > mostMarkers) {
        return;
    }
    const bool crowded = count > 40 && trace.marker != Marker::Dot;
    painter.setPen(crowded || trace.marker == Marker::Dot ? QPen(Qt::NoPen) : QPen(style.background, 1));
    painter.setBrush(style.tint(trace.ink, trace.marker == Marker::Dot ? 150 : 255));
    for (const auto& run : trace.runs) {
        for (const Point& point : run) {
            drawMarker(painter, trace.marker, scale(point), crowded ? 2.4 : 4.6);
        }
    }
}

} // namespace

QPointF PlotScale::operator()(Point point) const {
    const double down = chart.rows.empty() ? (chart.y.max - point.y) / (chart.y.max - chart.y.min)
                                           : (point.y + 0.5) / static_cast<double>(chart.rows.size());
    return {plot.left() + plot.width() * (point.x - chart.x.min) / (chart.x.max - chart.x.min),
            plot.top() + plot.height() * down};
}

double PlotScale::valueAtX(double x) const {
    return chart.x.min + (x - plot.left()) / plot.width() * (chart.x.max - chart.x.min);
}

std::size_t pointCount(const Trace& trace) {
    std::size_t count = 0;
    for (const auto& run : trace.runs) {
        count += run.size();
    }
    return count;
}

void drawGrid(QPainter& painter, const ChartStyle& style, const PlotScale& scale) {
    const QRectF& plot = scale.plot;
    const bool upright = !scale.chart.rows.empty();
    painter.setPen(QPen(style.grid, 1));
    for (const Tick& tick : (upright ? scale.chart.x : scale.chart.y).ticks) {
        const QPointF at = scale({tick.value, tick.value});
        painter.drawLine(upright ? QLineF(at.x(), plot.top(), at.x(), plot.bottom())
                                 : QLineF(plot.left(), at.y(), plot.right(), at.y()));
    }
}

void drawMarks(QPainter& painter, const ChartStyle& style, const PlotScale& scale) {
    if (scale.chart.bars) {
        drawBars(painter, style, scale);
    }
    for (const Trace& trace : scale.chart.traces) {
        drawMarkers(painter, style, scale, trace);
    }
    drawWhiskers(painter, style, scale);
}

} // namespace ncv::ui
