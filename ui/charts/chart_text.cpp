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
#include <span>
#include <vector>

namespace ncv::ui {
namespace {

// Lengths are in pixels.
constexpr double gap = 10; // Between the plot and a text beside it.
constexpr double topMargin = 2;
constexpr double swatchWidth = 22;
constexpr double swatchToName = 5;
constexpr double legendEntryGap = 1.6 * gap;
constexpr double legendLineGap = 3;

// Longer texts are shortened to this many characters.
constexpr std::size_t longestLegendName = 50;
constexpr std::size_t longestRowName = 160;
constexpr std::size_t longestRowAxisTitle = 70;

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

/// An entry for each named trace, reference line and band.
std::vector<LegendEntry> legendEntries(const Chart& chart) {
    std::vector<LegendEntry> entries;
    for (const Trace& trace : chart.traces) {
        entries.push_back({.kind = LegendEntry::Kind::Trace,
                           .name = qs(shortened(trace.name, longestLegendName)),
                           .ink = trace.ink,
                           .marker = trace.marker,
                           .joined = trace.joined});
    }
    if (chart.reference) {
        const Ink lineInk = chart.rows.empty() ? Ink::Blue : Ink::Grey;
        entries.push_back({.kind = LegendEntry::Kind::Line, .name = qs(chart.reference->name), .ink = lineInk});
        entries.push_back({.kind = LegendEntry::Kind::Band, .name = qs(chart.reference->bandName)});
    }
    std::erase_if(entries, [](const LegendEntry& entry) { return entry.name.isEmpty(); });
    return entries;
}

/// Places as many entries as fit, and at least one, in a centred line at `y`. Returns how many.
std::size_t placeLegendLine(std::span<LegendEntry> entries, const QFontMetricsF& metrics, double y, double width) {
    std::size_t placed = 0;
    double x = 0;
    for (LegendEntry& entry : entries) {
        const double entryWidth = swatchWidth + swatchToName + metrics.horizontalAdvance(entry.name);
        if (placed > 0 && x + entryWidth > width - gap) {
            break;
        }
        entry.at = {x, y};
        x += entryWidth + legendEntryGap;
        ++placed;
    }

    const double indent = (width - x + legendEntryGap) / 2;
    for (LegendEntry& entry : entries.first(placed)) {
        entry.at.rx() += indent;
    }
    return placed;
}

/// The entries, placed in centred lines.
std::vector<LegendEntry> legendOf(const Chart& chart, const ChartStyle& style, double width) {
    std::vector<LegendEntry> entries = legendEntries(chart);
    const QFontMetricsF metrics(style.font);
    double y = topMargin + lineHeight(style) / 2;
    std::size_t placed = 0;
    while (placed < entries.size()) {
        placed += placeLegendLine(std::span(entries).subspan(placed), metrics, y, width);
        y += lineHeight(style) + legendLineGap;
    }
    return entries;
}

/// The room above the plot.
double legendHeight(const Chart& chart, const ChartStyle& style, double width) {
    constexpr double belowLegend = 7;
    const std::vector<LegendEntry> legend = legendOf(chart, style, width);
    if (legend.empty()) {
        return topMargin;
    }
    return legend.back().at.y() + lineHeight(style) / 2 + belowLegend;
}

/// The sample of a band, a line or a marker that stands before the entry's name.
void drawSwatch(QPainter& painter, const ChartStyle& style, const LegendEntry& entry) {
    constexpr QPointF halfBand(0, 5);
    constexpr double markerRadius = 4;

    const QPointF end = entry.at + QPointF(swatchWidth, 0);
    if (entry.kind == LegendEntry::Kind::Band) {
        painter.fillRect(QRectF(entry.at - halfBand, end + halfBand), style.tint(Ink::Blue, bandAlpha));
    } else if (entry.joined) {
        const Qt::PenStyle dashes = entry.kind == LegendEntry::Kind::Line ? Qt::DashLine : Qt::SolidLine;
        painter.setPen(QPen(style.colour(entry.ink), traceLineWidth, dashes));
        painter.drawLine(entry.at, end);
    }

    painter.setPen(Qt::NoPen);
    painter.setBrush(style.colour(entry.ink));
    drawMarker(painter, entry.marker, (entry.at + end) / 2, markerRadius);
}

QString rowName(const ChartRow& row) {
    return qs(shortened(row.name, longestRowName)).simplified();
}

/// The width of the column of row names. Longer names wrap.
double nameWidth(const Chart& chart, const ChartStyle& style, double width) {
    constexpr double mostShareOfWidth = 0.34;
    double widest = 0;
    for (const ChartRow& row : chart.rows) {
        widest = std::max(widest, QFontMetricsF(style.font).horizontalAdvance(rowName(row)) + 1);
    }
    return std::min(widest, mostShareOfWidth * width);
}

double valueWidth(const Chart& chart, const ChartStyle& style) {
    double widest = 0;
    for (const ChartRow& row : chart.rows) {
        widest = std::max(widest, QFontMetricsF(style.font).horizontalAdvance(qs(row.valueText)));
    }
    return widest;
}

/// The space that a row has beside its lines of text. Many rows are set closer, so that they fit a page.
double rowPadding(std::size_t rows, qsizetype lines) {
    constexpr std::size_t mostSpaciousRows = 6;
    constexpr double spacious = 12;
    constexpr double compact = 5;
    constexpr double extraForOneLine = 4;

    const double padding = rows > mostSpaciousRows ? compact : spacious;
    return lines == 1 ? padding + extraForOneLine : padding;
}

/// 1 to label every tick of the x axis, or 2, 3 and so on where neighbouring labels would touch.
std::size_t ticksPerLabel(const QFontMetricsF& metrics, const PlotScale& scale) {
    const std::vector<Tick>& ticks = scale.chart.x.ticks;
    if (ticks.size() < 2) {
        return 1;
    }

    double widest = 0;
    for (const Tick& tick : ticks) {
        widest = std::max(widest, metrics.horizontalAdvance(qs(tick.label)));
    }
    const double tickDistance = scale({ticks[1].value, 0}).x() - scale({ticks[0].value, 0}).x();
    return static_cast<std::size_t>(std::ceil((widest + gap / 2) / std::max(tickDistance, 1.0)));
}

void drawTickLabels(QPainter& painter, const ChartStyle& style, const PlotScale& scale) {
    const QFontMetricsF metrics(style.font);
    const std::vector<Tick>& ticks = scale.chart.x.ticks;
    const std::size_t step = ticksPerLabel(metrics, scale);

    // If there is a tick at zero, it is among those that are labelled.
    std::size_t first = 0;
    if (const auto zero = std::ranges::find(ticks, 0.0, &Tick::value); zero != ticks.end()) {
        first = (zero - ticks.begin()) % step;
    }

    constexpr double belowPlot = 3;
    const double baseline = scale.plot.bottom() + lineHeight(style) + belowPlot;
    for (std::size_t index = first; index < ticks.size(); index += step) {
        const QString label = qs(ticks[index].label);
        const double centre = scale({ticks[index].value, 0}).x();
        painter.drawText(QPointF(centre - metrics.horizontalAdvance(label) / 2, baseline), label);
    }
}

void drawAxisTitle(QPainter& painter, const ChartStyle& style, const PlotScale& scale) {
    constexpr double spacing = 9;
    const QString title = qs(shortened(scale.chart.x.title, longestRowAxisTitle));
    const double left = scale.plot.center().x() - QFontMetricsF(style.font).horizontalAdvance(title) / 2;
    const double baseline = scale.plot.bottom() + 2 * lineHeight(style) + spacing;
    painter.drawText(QPointF(std::max(left, 0.0), baseline), title);
}

} // namespace

QMargins marginsFor(const Chart& chart, const ChartStyle& style, double width) {
    QMarginsF margins;
    margins.setTop(legendHeight(chart, style, width));
    if (chart.rows.empty()) {
        constexpr double rightMargin = 4;
        margins.setRight(rightMargin);
    } else {
        constexpr double axisSpacing = 14; // Around the two lines of tick labels and title.
        margins.setLeft(nameWidth(chart, style, width) + gap);
        margins.setRight(valueWidth(chart, style) + 1.5 * gap);
        margins.setBottom(2 * lineHeight(style) + axisSpacing);
    }
    return margins.toMargins();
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

    constexpr double spacing = 34; // Around the plot, and the two lines of tick labels and title.
    const double rowHeight = static_cast<double>(lines) * lineHeight(style) + rowPadding(chart.rows.size(), lines);
    const double plotHeight = static_cast<double>(chart.rows.size()) * rowHeight;
    return marginsFor(chart, style, width).top() + qRound(plotHeight + 2 * lineHeight(style) + spacing);
}

void drawLegend(QPainter& painter, const Chart& chart, const ChartStyle& style, double width) {
    const QFontMetricsF metrics(style.font);
    for (const LegendEntry& entry : legendOf(chart, style, width)) {
        drawSwatch(painter, style, entry);

        const QPointF swatchEnd = entry.at + QPointF(swatchWidth, 0);
        painter.setPen(style.text);
        painter.drawText(swatchEnd + QPointF(swatchToName, metrics.capHeight() / 2), entry.name);
    }
}

void drawRowTexts(QPainter& painter, const Chart& chart, const ChartStyle& style, const QRectF& plot, double width) {
    painter.setPen(style.text);
    if (chart.rows.empty()) {
        return;
    }
    drawTickLabels(painter, style, {chart, plot});
    drawAxisTitle(painter, style, {chart, plot});

    const QFontMetricsF metrics(style.font);
    const double names = nameWidth(chart, style, width);
    const double namesRight = std::max(plot.left() - gap, names);
    const auto rows = static_cast<double>(chart.rows.size());
    for (std::size_t index = 0; index < chart.rows.size(); ++index) {
        const double centre = plot.top() + plot.height() * (static_cast<double>(index) + 0.5) / rows;
        const double baseline = centre + metrics.capHeight() / 2;

        const QStringList lines = wrapLines(rowName(chart.rows[index]), style.font, names);
        double y = baseline - static_cast<double>(lines.size() - 1) * lineHeight(style) / 2;
        for (const QString& line : lines) {
            painter.drawText(QPointF(namesRight - metrics.horizontalAdvance(line), y), line);
            y += lineHeight(style);
        }

        const QString value = qs(chart.rows[index].valueText);
        painter.drawText(QPointF(width - 1 - metrics.horizontalAdvance(value), baseline), value);
    }
}

} // namespace ncv::ui
