#include "ui/charts/chart_marks.h"

#include "core/base/ranges.h"

#include <QColor>
#include <QLineF>
#include <QPen>
#include <QPolygonF>
#include <Qt>

#include <algorithm>
#include <iterator>
#include <vector>

namespace ncv::ui {
namespace {

void drawBars(QPainter& painter, const ChartStyle& style, const PlotScale& scale) {
    constexpr double halfShareOfRow = 0.36;
    constexpr double mostHalfThickness = 13;
    constexpr int barAlpha = 70;

    const Chart& chart = scale.chart;
    const auto rows = static_cast<double>(chart.rows.size());
    const QPointF halfThickness(0, std::min(halfShareOfRow * scale.plot.height() / rows, mostHalfThickness));
    const double base = std::clamp(0.0, chart.x.min, chart.x.max);
    for (std::size_t index = 0; index < chart.rows.size(); ++index) {
        const ChartRow& row = chart.rows[index];
        if (!row.value) {
            continue;
        }
        const auto y = static_cast<double>(index);
        const QRectF bar(scale({base, y}) - halfThickness, scale({*row.value, y}) + halfThickness);
        painter.fillRect(bar.normalized(), style.tint(row.ink, barAlpha));
    }
}

void drawCurve(QPainter& painter, const ChartStyle& style, const PlotScale& scale, const Trace& trace) {
    constexpr int boxAlpha = 80;
    painter.setPen(style.penOf(trace));
    for (const std::vector<Point>& run : trace.runs) {
        QPolygonF line;
        std::ranges::transform(run, std::back_inserter(line), scale);
        if (trace.stroke == Stroke::Boxes) {
            painter.fillRect(line.boundingRect().adjusted(0.5, 0, -0.5, 0), style.tint(trace.ink, boxAlpha));
        } else {
            painter.drawPolyline(line);
        }
    }
}

void drawMarkers(QPainter& painter, const ChartStyle& style, const PlotScale& scale, const Trace& trace) {
    const std::size_t count = pointCount(trace);
    if (trace.joined && count > mostMarkers) {
        return;
    }

    constexpr int dotAlpha = 150; // Dots overlap, and should show it.
    constexpr double usualRadius = 4.6;
    constexpr double crowdedRadius = 2.4;
    constexpr int opaque = 255;
    double radius = usualRadius;
    if (trace.marker == Marker::Dot) {
        painter.setPen(Qt::NoPen);
        // Behind the marks of rows, they only show the spread.
        painter.setBrush(style.tint(trace.ink, scale.chart.rows.empty() ? dotAlpha : dotAlpha / 2));
    } else if (count > mostUncrowdedPoints) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(style.tint(trace.ink, opaque));
        radius = crowdedRadius;
    } else {
        painter.setPen(QPen(style.palette.page, 1));
        painter.setBrush(style.tint(trace.ink, opaque));
    }
    for (const auto& run : trace.runs) {
        for (const Point& point : run) {
            drawMarker(painter, trace.marker, scale(point), radius);
        }
    }
}

/// `direction` is -1 for the left, and 1 for the right.
void drawArrowhead(QPainter& painter, QPointF tip, int direction, const QColor& colour) {
    const QPointF base = tip - QPointF(8 * direction, 0);
    constexpr QPointF halfWidth(0, 4.5);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF{tip, base - halfWidth, base + halfWidth});
}

/// How far down the plot `y` lies, from 0 at the top to 1 at the bottom.
double shareFromTop(const Chart& chart, double y) {
    if (chart.rows.empty()) {
        return (chart.y.max - y) / (chart.y.max - chart.y.min);
    }
    return (y + 0.5) / static_cast<double>(chart.rows.size());
}

} // namespace

QPointF PlotScale::operator()(Point point) const {
    const double x = plot.left() + plot.width() * (point.x - chart.x.min) / (chart.x.max - chart.x.min);
    const double y = plot.top() + plot.height() * shareFromTop(chart, point.y);
    return {x, y};
}

double PlotScale::valueAtX(double x) const {
    return chart.x.min + (x - plot.left()) / plot.width() * (chart.x.max - chart.x.min);
}

std::size_t pointCount(const Trace& trace) {
    return sumOf(trace.runs, [&](const auto& run) { return run.size(); });
}

void drawGrid(QPainter& painter, const ChartStyle& style, const PlotScale& scale) {
    const QRectF& plot = scale.plot;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(QPen(style.palette.rule, 1));
    if (scale.chart.rows.empty()) {
        for (const Tick& tick : scale.chart.y.ticks) {
            const double y = scale({0, tick.value}).y();
            painter.drawLine(QLineF(plot.left(), y, plot.right(), y));
        }
    }
    if (!scale.chart.rows.empty() || scale.chart.standsInPair) {
        for (const Tick& tick : scale.chart.x.ticks) {
            const double x = scale({tick.value, 0}).x();
            painter.drawLine(QLineF(x, plot.top(), x, plot.bottom()));
        }
    }
    painter.setPen(QPen(style.palette.fieldBorder, 1));
    painter.drawLine(QLineF(plot.bottomLeft(), plot.bottomRight()));
    painter.restore();
}

void drawRow(QPainter& painter, const ChartStyle& style, const PlotScale& scale, const ChartRow& row, double y) {
    constexpr double radius = 4.8;
    constexpr double whiskerWidth = 1.6;
    constexpr QPointF cap(0, 4);
    const Chart& chart = scale.chart;
    const QColor colour = chart.bars ? style.palette.text : style.colour(row.ink);

    if (row.whisker) {
        painter.setPen(QPen(colour, whiskerWidth));
        painter.drawLine(scale({row.whisker->first, y}), scale({row.whisker->second, y}));
        for (const double end : {row.whisker->first, row.whisker->second}) {
            if (end > chart.x.min && end < chart.x.max) { // An end that the axis cut off gets no cap.
                painter.drawLine(scale({end, y}) - cap, scale({end, y}) + cap);
            }
        }
    }
    if (row.passesStart) {
        drawArrowhead(painter, scale({chart.x.min, y}), -1, colour);
    }
    if (row.passesEnd) {
        drawArrowhead(painter, scale({chart.x.max, y}), 1, colour);
    }
    if (row.value && !chart.bars) {
        painter.setPen(QPen(style.palette.page, 1));
        painter.setBrush(colour);
        drawMarker(painter, row.marker, scale({*row.value, y}), radius);
    }
}

void drawMarks(QPainter& painter, const ChartStyle& style, const PlotScale& scale) {
    if (scale.chart.bars) {
        drawBars(painter, style, scale);
    }
    for (const Trace& trace : scale.chart.traces) {
        if (trace.stroke != Stroke::Scores) {
            drawCurve(painter, style, scale, trace);
        }
        drawMarkers(painter, style, scale, trace);
    }
    for (std::size_t index = 0; index < scale.chart.rows.size(); ++index) {
        drawRow(painter, style, scale, scale.chart.rows[index], static_cast<double>(index));
    }
}

} // namespace ncv::ui
