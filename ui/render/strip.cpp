#include "ui/render/strip.h"

#include "ui/charts/chart_item.h"
#include "ui/charts/chart_style.h"
#include "ui/common/labels.h"

#include <QColor>
#include <QFontMetricsF>
#include <QPainter>

#include <cmath>

namespace ncv::ui {
namespace {

/// Large type is set with tighter lines than body text.
double leadingFor(int pixels) {
    constexpr int largestBodySize = 16;
    const double ratio = pixels > largestBodySize ? 1.22 : 1.38;
    return std::round(pixels * ratio);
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

} // namespace ncv::ui
