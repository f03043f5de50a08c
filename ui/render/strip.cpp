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

TextStyle::TextStyle(int pixels, QRgb textColour, QFont::Weight weight)
    : font(paperFont(pixels, weight)), colour(textColour), leading(std::round(pixels * (pixels > 16 ? 1.22 : 1.38))) {}

double TextStyle::widthOf(const QString& text) const {
    return QFontMetricsF(font).horizontalAdvance(text);
}

void Strip::addText(const QString& text, const TextStyle& style, QPointF at) {
    if (!text.isEmpty()) {
        marks.emplace_back(TextMark{at + QPointF(0, style.ascent()), text, style.font, style.colour});
    }
}

double Strip::addParagraph(const QString& text, const TextStyle& style, QPointF at, double width) {
    for (const QString& line : text.isEmpty() ? QStringList() : wrapLines(text.simplified(), style.font, width)) {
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
            paintChart(painter, std::get<ChartMark>(mark).chart, std::get<ChartMark>(mark).rect);
        }
    }
}

std::vector<Page> paginate(const std::vector<Strip>& strips, double pageHeight) {
    std::vector<Page> pages(1);
    double y = 0;
    for (std::size_t index = 0; index < strips.size(); ++index) {
        const Strip& strip = strips[index];
        double needed = strip.spaceBefore + strip.height;
        const bool startsGroup = index == 0 || !strips[index - 1].keepWithNext;
        for (std::size_t last = index; startsGroup && strips[last].keepWithNext && last + 1 < strips.size(); ++last) {
            needed += strips[last + 1].spaceBefore + strips[last + 1].height;
        }
        constexpr double leastScale = 0.8;
        const double fitting = 1 - std::max(y + needed - pageHeight + 0.01, 0.0) / strip.height;
        const double scale = strip.mayShrink && fitting >= leastScale ? fitting : 1;
        if (y + needed > pageHeight && scale == 1 && !pages.back().empty()) {
            pages.emplace_back();
            y = 0;
            if (strip.header) {
                pages.back().push_back({*strip.header, y});
                y += strips[*strip.header].height;
            }
        }
        y += pages.back().empty() ? 0 : strip.spaceBefore;
        pages.back().push_back({index, y, scale});
        y += scale * strip.height;
    }
    return pages;
}

} // namespace ncv::ui
