#include "ui/charts/chart_text.h"

#include "core/base/ranges.h"
#include "core/base/unicode.h"
#include "ui/common/labels.h"
#include "ui/common/qt_text.h"
#include "ui/theme/tokens.h"

#include <QFont>
#include <QFontMetricsF>
#include <QMarginsF>
#include <QPainter>
#include <QPointF>
#include <QString>
#include <QStringList>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace ncv::ui {
namespace {

constexpr double gap = 10; // Between the plot and a text beside it.
constexpr std::size_t longestRowName = 160;
constexpr std::size_t longestAxisTitle = 120;

double lineHeight(const ChartStyle& style) {
    return std::ceil(QFontMetricsF(style.font).height());
}

double widthOf(const std::string& text, const ChartStyle& style) {
    return QFontMetricsF(style.font).horizontalAdvance(qs(text));
}

QFont titleFont(const ChartStyle& style) {
    QFont font = style.font;
    font.setBold(true);
    return font;
}

/// The user's own title. Empty if there is none.
QStringList titleLines(const Chart& chart, const ChartStyle& style, double width) {
    return chart.look.title.empty() ? QStringList()
                                    : wrapLines(qs(chart.look.title).simplified(), titleFont(style), width);
}

double titleHeight(const Chart& chart, const ChartStyle& style, double width) {
    const auto lines = static_cast<double>(titleLines(chart, style, width).size());
    return lines == 0 ? 0 : lines * lineHeight(style) + space::close;
}

QStringList axisTitleLines(const Axis& axis, const ChartStyle& style, double length) {
    return wrapLines(qs(shortened(axis.title, longestAxisTitle)).simplified(), style.font, length);
}

double heightOfLines(const QStringList& lines, const ChartStyle& style) {
    return static_cast<double>(lines.size()) * lineHeight(style);
}

QString rowName(const ChartRow& row) {
    return qs(shortened(row.name, longestRowName)).simplified();
}

/// The width of the column of row names. Longer names wrap.
double nameWidth(const Chart& chart, const ChartStyle& style, double width) {
    constexpr double mostShareOfWidth = 0.36;
    double widest = 0;
    for (const ChartRow& row : chart.rows) {
        widest = std::max(widest, QFontMetricsF(style.font).horizontalAdvance(rowName(row)) + 1);
    }
    return std::min(widest, mostShareOfWidth * width);
}

template <typename Item>
double widestText(const std::vector<Item>& items, std::string Item::* text, const ChartStyle& style) {
    double widest = 0;
    for (const Item& item : items) {
        widest = std::max(widest, widthOf(item.*text, style));
    }
    return widest;
}

/// With the space before it.
double widthOfAside(const ChartAside& aside, const ChartStyle& style) {
    double widest = widthOf(aside.title, style);
    for (const std::string& text : aside.texts) {
        widest = std::max(widest, widthOf(text, style));
    }
    return widest + 2.5 * gap;
}

double widthOfAsides(const Chart& chart, const ChartStyle& style) {
    return sumOf(chart.asides, [&](const ChartAside& aside) { return widthOfAside(aside, style); });
}

/// The space that a row has beside its lines of text. Many rows are set closer, so that they fit a page.
double rowPadding(std::size_t rows, qsizetype lines) {
    constexpr std::size_t mostSpaciousRows = 6;
    constexpr double spacious = 10;
    constexpr double compact = 4;
    const double padding = rows > mostSpaciousRows ? compact : spacious;
    return lines == 1 ? 2 * padding : padding;
}

/// A chart with rows has its legend below, so that its rows line up with those of the chart beside it.
double heightBelowPlot(const Chart& chart, const ChartStyle& style, double width) {
    const double axis = lineHeight(style) + heightOfLines(axisTitleLines(chart.x, style, width), style) + space::apart;
    return chart.rows.empty() ? axis : axis + legendHeight(chart, style, width);
}

double heightAbovePlot(const Chart& chart, const ChartStyle& style, double width) {
    const double title =
        titleHeight(chart, style, width) + (chart.asides.empty() ? 0 : lineHeight(style) + space::tight);
    return chart.rows.empty() ? title + legendHeight(chart, style, width) + space::related : title + 1;
}

/// 1 to label every tick of the x axis, or 2, 3 and so on where neighbouring labels would touch.
std::size_t ticksPerLabel(const ChartStyle& style, const PlotScale& scale) {
    const std::vector<Tick>& ticks = scale.chart.x.ticks;
    if (ticks.size() < 2) {
        return 1;
    }
    const double tickDistance = scale({ticks[1].value, 0}).x() - scale({ticks[0].value, 0}).x();
    return static_cast<std::size_t>(
        std::ceil((widestText(ticks, &Tick::label, style) + gap / 2) / std::max(tickDistance, 1.0)));
}

/// Centred on `centre`, but moved aside rather than cut off by the chart's edge.
void drawCentred(QPainter& painter, const QString& text, QPointF centre, double width) {
    const double textWidth = QFontMetricsF(painter.font()).horizontalAdvance(text);
    painter.drawText(QPointF(std::max(std::min(centre.x() - textWidth / 2, width - textWidth), 0.0), centre.y()), text);
}

void drawXAxis(QPainter& painter, const ChartStyle& style, const PlotScale& scale, double width) {
    const std::vector<Tick>& ticks = scale.chart.x.ticks;
    const std::size_t step = ticksPerLabel(style, scale);

    // If there is a tick at zero, it is among those that are labelled.
    std::size_t first = 0;
    if (const auto zero = std::ranges::find(ticks, 0.0, &Tick::value); zero != ticks.end()) {
        first = (zero - ticks.begin()) % step;
    }

    double baseline = scale.plot.bottom() + lineHeight(style) + space::tight;
    for (std::size_t index = first; index < ticks.size(); index += step) {
        drawCentred(painter, qs(ticks[index].label), {scale({ticks[index].value, 0}).x(), baseline}, width);
    }

    baseline += space::tight;
    for (const QString& line : axisTitleLines(scale.chart.x, style, width)) {
        baseline += lineHeight(style);
        drawCentred(painter, line, {scale.plot.center().x(), baseline}, width);
    }
}

void drawYAxis(QPainter& painter, const ChartStyle& style, const PlotScale& scale, double height) {
    const double halfCapital = QFontMetricsF(style.font).capHeight() / 2;
    for (const Tick& tick : scale.chart.y.ticks) {
        const QPointF at(scale.plot.left() - space::close - widthOf(tick.label, style),
                         scale({0, tick.value}).y() + halfCapital);
        painter.drawText(at, qs(tick.label));
    }

    painter.save();
    painter.translate(0, height);
    painter.rotate(-90);
    double baseline = QFontMetricsF(style.font).ascent();
    for (const QString& line : axisTitleLines(scale.chart.y, style, height)) {
        drawCentred(painter, line, {height - scale.plot.center().y(), baseline}, height);
        baseline += lineHeight(style);
    }
    painter.restore();
}

void drawAsides(QPainter& painter, const ChartStyle& style, const PlotScale& scale, double width) {
    const double halfCapital = QFontMetricsF(style.font).capHeight() / 2;
    double right = width - 1 - widthOfAsides(scale.chart, style);
    for (const ChartAside& aside : scale.chart.asides) {
        right += widthOfAside(aside, style);
        painter.setPen(style.palette.quiet);
        painter.drawText(QPointF(right - widthOf(aside.title, style), scale.plot.top() - space::close),
                         qs(aside.title));
        painter.setPen(style.palette.text);
        for (std::size_t row = 0; row < aside.texts.size(); ++row) {
            painter.drawText(QPointF(right - widthOf(aside.texts[row], style),
                                     scale({0, static_cast<double>(row)}).y() + halfCapital),
                             qs(aside.texts[row]));
        }
    }
}

void drawRowTexts(QPainter& painter, const ChartStyle& style, const PlotScale& scale, double width) {
    const Chart& chart = scale.chart;
    const double names = nameWidth(chart, style, width);
    for (std::size_t index = 0; index < chart.rows.size(); ++index) {
        const ChartRow& row = chart.rows[index];
        const double baseline = scale({0, static_cast<double>(index)}).y() + QFontMetricsF(style.font).capHeight() / 2;

        const QStringList lines = wrapLines(rowName(row), style.font, names);
        double y = baseline - (heightOfLines(lines, style) - lineHeight(style)) / 2;
        for (const QString& line : lines) {
            painter.drawText(QPointF(0, y), line);
            y += lineHeight(style);
        }
        if (chart.asides.empty()) {
            painter.drawText(QPointF(width - 1 - widthOf(row.valueText, style), baseline), qs(row.valueText));
        }
    }
    drawAsides(painter, style, scale, width);
}

} // namespace

RankLayout rankLayoutOf(const Chart& chart, const ChartStyle& style, double width) {
    return {chart, style, width, titleHeight(chart, style, width)};
}

QRectF plotAreaOf(const Chart& chart, const ChartStyle& style, QSizeF size) {
    if (chart.joinedRows) {
        return rankLayoutOf(chart, style, size.width()).plot();
    }
    QMarginsF margins(0, heightAbovePlot(chart, style, size.width()), 0, heightBelowPlot(chart, style, size.width()));
    if (chart.rows.empty()) {
        const double title = heightOfLines(axisTitleLines(chart.y, style, size.height()), style);
        margins.setLeft(title + widestText(chart.y.ticks, &Tick::label, style) + 2 * space::close);
        margins.setRight(std::max(widestText(chart.x.ticks, &Tick::label, style) / 2, 1.0));
    } else {
        margins.setLeft(nameWidth(chart, style, size.width()) + 1.5 * gap);
        margins.setRight(chart.asides.empty() ? widestText(chart.rows, &ChartRow::valueText, style) + 1.5 * gap
                                              : widthOfAsides(chart, style));
    }

    // However long its words, a plot keeps some room.
    constexpr QSizeF leastPlot(20, 20);
    const QRectF plot = QRectF({}, size).marginsRemoved(margins);
    const QSizeF room = plot.size().expandedTo(leastPlot);
    return {plot.topLeft(), chart.isSquare ? room.boundedTo(room.transposed()) : room};
}

int heightFor(const Chart& chart, const ChartStyle& style, double width, int plain) {
    if (chart.joinedRows) {
        return qCeil(rankLayoutOf(chart, style, width).height());
    }
    if (chart.isSquare) {
        constexpr double tallestShare = 1.15;
        const double side = std::min(plotAreaOf(chart, style, {width, 2 * width}).width(), tallestShare * plain);
        return qCeil(heightAbovePlot(chart, style, width) + side + heightBelowPlot(chart, style, width));
    }
    if (chart.rows.empty()) {
        return plain + qRound(titleHeight(chart, style, width));
    }

    const double names = nameWidth(chart, style, width);
    qsizetype lines = 1;
    for (const ChartRow& row : chart.rows) {
        lines = std::max(lines, wrapLines(rowName(row), style.font, names).size());
    }
    const double rowHeight = static_cast<double>(lines) * lineHeight(style) +
                             rowPadding(chart.asides.empty() ? chart.rows.size() : 1, lines);
    const double plotHeight = static_cast<double>(chart.rows.size()) * rowHeight;
    return qRound(heightAbovePlot(chart, style, width) + plotHeight + heightBelowPlot(chart, style, width));
}

void drawWords(QPainter& painter, const ChartStyle& style, const PlotScale& scale, QSizeF size) {
    const Chart& chart = scale.chart;
    painter.setPen(style.palette.text);
    painter.setFont(titleFont(style));
    double baseline = QFontMetricsF(style.font).ascent();
    for (const QString& line : titleLines(chart, style, size.width())) {
        painter.drawText(QPointF(0, baseline), line);
        baseline += lineHeight(style);
    }

    if (chart.joinedRows) {
        // With very many models it is taller than a page, and shrinks as a whole.
        const double shrink = std::min(1.0, size.height() / rankLayoutOf(chart, style, size.width()).height());
        painter.save();
        painter.scale(shrink, shrink);
        rankLayoutOf(chart, style, size.width() / shrink).draw(painter);
        painter.restore();
        return;
    }

    painter.setFont(style.font);
    drawRowTexts(painter, style, scale, size.width());
    painter.setPen(style.palette.quiet);
    drawXAxis(painter, style, scale, size.width());
    if (chart.rows.empty()) {
        drawYAxis(painter, style, scale, size.height());
    }

    const double legendTop = chart.rows.empty() ? titleHeight(chart, style, size.width())
                                                : size.height() - legendHeight(chart, style, size.width());
    drawLegend(painter, chart, style, legendTop, size.width());
}

} // namespace ncv::ui
