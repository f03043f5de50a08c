#include "ui/render/strip.h"

#include "ui/charts/chart_painter.h"
#include "ui/charts/chart_style.h"
#include "ui/common/wrapping.h"

#include <QColor>
#include <QFontMetricsF>
#include <QPainter>
#include <QStringList>

#include <algorithm>
#include <cmath>

namespace ncv::ui {
namespace {

/// Large type is set with tighter lines than body text.
double leadingFor(int pixels) {
    constexpr int largestBodySize = 16;
    const double ratio = pixels > largestBodySize ? 1.22 : 1.38;
    return std::round(pixels * ratio);
}

/// The height that must be left on a page for this strip. The first of a group needs room for the whole group.
double heightNeeded(const std::vector<Strip>& strips, std::size_t index) {
    double needed = strips[index].spaceBefore + strips[index].height;
    const bool continuesGroup = index > 0 && strips[index - 1].keepWithNext;
    if (continuesGroup) {
        return needed;
    }

    for (std::size_t next = index + 1; next < strips.size() && strips[next - 1].keepWithNext; ++next) {
        needed += strips[next].spaceBefore + strips[next].height;
    }
    return needed;
}

/// The scale at which the strip makes up for `overflow`, or 1 if it need not or may not shrink that far.
double scaleToFit(const Strip& strip, double overflow) {
    constexpr double leastScale = 0.8;
    constexpr double slack = 0.01; // So that rounding does not push the rest of its group off the page.
    const double scale = 1 - std::max(overflow + slack, 0.0) / strip.height;
    if (strip.mayShrink && scale >= leastScale) {
        return scale;
    }
    return 1;
}

} // namespace

TextStyle::TextStyle(int pixels, QRgb textColour, QFont::Weight weight)
    : font(paperFont(pixels, weight)), colour(textColour), leading(leadingFor(pixels)) {}

double TextStyle::widthOf(const QString& text) const {
    return QFontMetricsF(font).horizontalAdvance(text);
}

void Strip::addText(const QString& text, const TextStyle& style, QPointF at) {
    if (!text.isEmpty()) {
        marks.emplace_back(TextMark{at + QPointF(0, style.ascent()), text, style.font, style.colour});
    }
}

double Strip::addParagraph(const QString& text, const TextStyle& style, QPointF at, double width) {
    if (text.isEmpty()) {
        return at.y();
    }
    for (const QString& line : wrapLines(text.simplified(), style.font, width)) {
        addText(line, style, at);
        at.ry() += style.leading;
    }
    return at.y();
}

void Strip::paint(QPainter& painter) const {
    for (const auto& mark : marks) {
        if (const auto* text = std::get_if<TextMark>(&mark)) {
            painter.setFont(text->font);
            painter.setPen(QColor(text->colour));
            painter.drawText(text->baseline, text->text);
        } else if (const auto* fill = std::get_if<FillMark>(&mark)) {
            painter.fillRect(fill->rect, QColor(fill->colour));
        } else {
            const auto& chart = std::get<ChartMark>(mark);
            paintChart(painter, chart.chart, chart.rect);
        }
    }
}

std::vector<Page> paginate(const std::vector<Strip>& strips, double pageHeight) {
    std::vector<Page> pages(1);
    double y = 0;
    for (std::size_t index = 0; index < strips.size(); ++index) {
        const Strip& strip = strips[index];
        const double overflow = y + heightNeeded(strips, index) - pageHeight;
        const double scale = scaleToFit(strip, overflow);

        const bool fits = overflow <= 0 || scale < 1;
        if (!fits && !pages.back().empty()) {
            pages.emplace_back();
            y = 0;
            if (strip.header) {
                pages.back().push_back({.strip = *strip.header, .top = y});
                y += strips[*strip.header].height;
            }
        }

        if (!pages.back().empty()) {
            y += strip.spaceBefore;
        }
        pages.back().push_back({.strip = index, .top = y, .scale = scale});
        y += scale * strip.height;
    }
    return pages;
}

} // namespace ncv::ui
