#include "ui/charts/chart_text.h"

#include "core/base/ranges.h"
#include "core/base/unicode.h"
#include "ui/common/qt_text.h"
#include "ui/theme/tokens.h"

#include <QFontMetricsF>
#include <QPainter>
#include <QPointF>
#include <QRectF>
#include <QString>
#include <Qt>

#include <cmath>
#include <vector>

namespace ncv::ui {
namespace {

constexpr double swatchWidth = 20;
constexpr double swatchToName = 6;

struct LegendEntry {
    QString name;
    const Trace* trace = nullptr; ///< Null for the reference.
    QPointF at;                   ///< The left end of the swatch.
};

double legendPitch(const ChartStyle& style) {
    return std::ceil(QFontMetricsF(style.font).height()) + space::tight;
}

/// An entry for each named trace and one for the reference, in lines that start at the left.
std::vector<LegendEntry> legendOf(const Chart& chart, const ChartStyle& style, double width) {
    constexpr std::size_t longestName = 50;
    std::vector<LegendEntry> entries = transformed(
        chart.traces, [&](const Trace& trace) { return LegendEntry{qs(shortened(trace.name, longestName)), &trace}; });
    if (const auto& reference = chart.reference) {
        entries.push_back({qs(reference->band ? reference->bandName : reference->name)});
    }
    std::erase_if(entries, [](const LegendEntry& entry) { return entry.name.isEmpty(); });

    QPointF at(0, legendPitch(style) / 2);
    for (LegendEntry& entry : entries) {
        const double entryWidth = swatchWidth + swatchToName + QFontMetricsF(style.font).horizontalAdvance(entry.name);
        if (at.x() > 0 && at.x() + entryWidth > width) {
            at = {0, at.y() + legendPitch(style)};
        }
        entry.at = at;
        at.rx() += entryWidth + space::apart;
    }
    return entries;
}

void drawSwatch(QPainter& painter, const Chart& chart, const ChartStyle& style, const Trace* trace, QPointF start) {
    constexpr QPointF halfBand(0, 6);
    constexpr double markerRadius = 4;
    const QPointF end = start + QPointF(swatchWidth, 0);

    if (trace == nullptr) {
        if (chart.reference->band) {
            painter.fillRect(QRectF(start - halfBand, end + halfBand), style.tint(referenceInk(chart), bandAlpha));
        }
        if (!chart.reference->name.empty()) {
            painter.setPen(referencePen(chart, style));
            painter.drawLine(start, end);
        }
        return;
    }

    if (trace->joined) {
        painter.setPen(style.penOf(*trace));
        painter.drawLine(start, end);
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(style.colour(trace->ink));
    drawMarker(painter, trace->marker, (start + end) / 2, markerRadius);
}

} // namespace

double legendHeight(const Chart& chart, const ChartStyle& style, double width) {
    const std::vector<LegendEntry> legend = legendOf(chart, style, width);
    return legend.empty() ? 0 : legend.back().at.y() + legendPitch(style) / 2;
}

void drawLegend(QPainter& painter, const Chart& chart, const ChartStyle& style, double top, double width) {
    const double baseline = QFontMetricsF(style.font).capHeight() / 2;
    for (const LegendEntry& entry : legendOf(chart, style, width)) {
        const QPointF start = entry.at + QPointF(0, top);
        drawSwatch(painter, chart, style, entry.trace, start);
        painter.setPen(style.palette.text);
        painter.drawText(start + QPointF(swatchWidth + swatchToName, baseline), entry.name);
    }
}

} // namespace ncv::ui
