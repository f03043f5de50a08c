#include "ui/charts/chart_text.h"

#include "core/base/unicode.h"
#include "ui/charts/chart_marks.h"
#include "ui/common/qt_text.h"
#include "ui/common/wrapping.h"

#include <QFontMetricsF>
#include <QPen>
#include <QPointF>
#include <QString>
#include <QStringList>
#include <Qt>

#include <algorithm>
#include <cmath>
#include <vector>

namespace ncv::ui {
namespace {

constexpr double swatchWidth = 22;
constexpr double gap = 10;

struct LegendEntry {
    enum class Kind { Trace, Line, Band };

    Kind kind = Kind::Trace;
    QString name;
    Ink ink = Ink::Blue;
    Marker marker = Marker::None;
    bool joined = true;
    QPointF at; ///< The left end of the swatch.
};

double lineHeight(const ChartStyle& style) {
    return std::ceil(QFontMetricsF(style.font).height());
}

/// The entries in centred lines.
std::vector<LegendEntry> legendOf(const Chart& chart, const ChartStyle& style, double width) {
    std::vector<LegendEntry> entries;
    for (const Trace& trace : chart.traces) {
        entries.push_back(
            {LegendEntry::Kind::Trace, qs(shortened(trace.name, 50)), trace.ink, trace.marker, trace.joined});
    }
    if (chart.reference) {
        entries.push_back(
            {LegendEntry::Kind::Line, qs(chart.reference->name), chart.rows.empty() ? Ink::Blue : Ink::Grey});
        entries.push_back({LegendEntry::Kind::Band, qs(chart.reference->bandName)});
    }
    std::erase_if(entries, [](const LegendEntry& entry) { return entry.name.isEmpty(); });
    const QFontMetricsF metrics(style.font);
    double y = 2 + lineHeight(style) / 2;
    for (std::size_t first = 0; first < entries.size(); y += lineHeight(style) + 3) {
        std::size_t end = first;
        double x = 0;
        for (; end < entries.size(); ++end) {
            const double own = swatchWidth + 5 + metrics.horizontalAdvance(entries[end].name);
            if (end > first && x + own > width - gap) {
                break;
            }
            entries[end].at = {x, y};
            x += own + 1.6 * gap;
        }
        for (; first < end; ++first) {
            entries[first].at.rx() += (width - x + 1.6 * gap) / 2;
        }
    }
    return entries;
}

QString rowName(const ChartRow& row) {
    return qs(shortened(row.name, 160)).simplified();
}

double nameWidth(const Chart& chart, const ChartStyle& style, double width) {
    double widest = 0;
    for (const ChartRow& row : chart.rows) {
        widest = std::max(widest, QFontMetricsF(style.font).horizontalAdvance(rowName(row)) + 1);
    }
    return std::min(widest, 0.34 * width);
}

double valueWidth(const Chart& chart, const ChartStyle& style) {
    double widest = 0;
    for (const ChartRow& row : chart.rows) {
        widest = std::max(widest, QFontMetricsF(style.font).horizontalAdvance(qs(row.valueText)));
    }
    return widest;
}

/// Where neighbours would touch, only every second or third is labelled.
void drawTickLabels(QPainter& painter, const ChartStyle& style, const PlotScale& scale) {
    const QFontMetricsF metrics(style.font);
    const std::vector<Tick>& ticks = scale.chart.x.ticks;
    double widest = 0;
    for (const Tick& tick : ticks) {
        widest = std::max(widest, metrics.horizontalAdvance(qs(tick.label)));
    }
    const double pitch =
        ticks.size() > 1 ? scale({ticks[1].value, 0}).x() - scale({ticks[0].value, 0}).x() : widest + gap;
    const auto step = static_cast<std::size_t>(std::ceil((widest + gap / 2) / std::max(pitch, 1.0)));
    const auto zero = std::ranges::find(ticks, 0.0, &Tick::value);
    for (std::size_t index = zero == ticks.end() ? 0 : (zero - ticks.begin()) % step; index < ticks.size();
         index += step) {
        const QString label = qs(ticks[index].label);
        painter.drawText(QPointF(scale({ticks[index].value, 0}).x() - metrics.horizontalAdvance(label) / 2,
                                 scale.plot.bottom() + lineHeight(style) + 3),
                         label);
    }
}

} // namespace

QMargins marginsFor(const Chart& chart, const ChartStyle& style, double width) {
    const std::vector<LegendEntry> legend = legendOf(chart, style, width);
    const double top = legend.empty() ? 2 : legend.back().at.y() + lineHeight(style) / 2 + 7;
    return QMarginsF(chart.rows.empty() ? 0 : nameWidth(chart, style, width) + gap, top,
                     valueWidth(chart, style) + (chart.rows.empty() ? 4 : 1.5 * gap),
                     chart.rows.empty() ? 0 : 2 * lineHeight(style) + 14)
        .toMargins();
}

int heightFor(const Chart& chart, const ChartStyle& style, double width, int plain) {
    if (chart.rows.empty()) {
        return plain;
    }
    const double names = nameWidth(chart, style, width);
    qsizetype lines = 1;
    for (const ChartRow& row : chart.rows) {
        lines = std::max(lines, wrapLines(rowName(row), style.font, names).size());
    }
    const double rowHeight =
        static_cast<double>(lines) * lineHeight(style) + (chart.rows.size() > 6 ? 5 : 18) + (lines == 1 ? 4 : 0);
    return marginsFor(chart, style, width).top() +
           qRound(static_cast<double>(chart.rows.size()) * rowHeight + 2 * lineHeight(style) + 34);
}

void drawLegend(QPainter& painter, const Chart& chart, const ChartStyle& style, double width) {
    const QFontMetricsF metrics(style.font);
    for (const LegendEntry& entry : legendOf(chart, style, width)) {
        const QPointF end = entry.at + QPointF(swatchWidth, 0);
        if (entry.kind == LegendEntry::Kind::Band) {
            painter.fillRect(QRectF(entry.at - QPointF(0, 5), end + QPointF(0, 5)), style.tint(Ink::Blue, 40));
        } else if (entry.joined) {
            painter.setPen(QPen(style.colour(entry.ink), 1.4,
                                entry.kind == LegendEntry::Kind::Line ? Qt::DashLine : Qt::SolidLine));
            painter.drawLine(entry.at, end);
        }
        painter.setPen(Qt::NoPen);
        painter.setBrush(style.colour(entry.ink));
        drawMarker(painter, entry.marker, (entry.at + end) / 2, 4);
        painter.setPen(style.text);
        painter.drawText(end + QPointF(5, metrics.capHeight() / 2), entry.name);
    }
}

void drawRowTexts(QPainter& painter, const Chart& chart, const ChartStyle& style, const QRectF& plot, double width) {
    const QFontMetricsF metrics(style.font);
    const double names = nameWidth(chart, style, width);
    painter.setPen(style.text);
    if (!chart.rows.empty()) {
        drawTickLabels(painter, style, {chart, plot});
        const QString title = qs(shortened(chart.x.title, 70));
        painter.drawText(QPointF(std::max(plot.center().x() - metrics.horizontalAdvance(title) / 2, 0.0),
                                 plot.bottom() + 2 * lineHeight(style) + 9),
                         title);
    }
    for (std::size_t index = 0; index < chart.rows.size(); ++index) {
        const double baseline =
            plot.top() + plot.height() * (static_cast<double>(index) + 0.5) / static_cast<double>(chart.rows.size()) +
            metrics.capHeight() / 2;
        const QStringList lines = wrapLines(rowName(chart.rows[index]), style.font, names);
        double y = baseline - static_cast<double>(lines.size() - 1) * lineHeight(style) / 2;
        for (const QString& line : lines) {
            painter.drawText(QPointF(std::max(plot.left() - gap, names) - metrics.horizontalAdvance(line), y), line);
            y += lineHeight(style);
        }
        const QString value = qs(chart.rows[index].valueText);
        painter.drawText(QPointF(width - 1 - metrics.horizontalAdvance(value), baseline), value);
    }
}

} // namespace ncv::ui
