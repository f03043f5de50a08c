#include "ui/charts/chart_style.h"

#include <QPainter>
#include <QPolygonF>
#include <QRectF>
#include <QRgb>
#include <QStringList>
#include <Qt>

#include <array>

namespace ncv::ui {

QFont paperFont(int pixels, QFont::Weight weight) {
    QFont font(QStringList{"Liberation Sans", "Arial", "Helvetica", "DejaVu Sans"});
    font.setPixelSize(pixels);
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setLetterSpacing(QFont::AbsoluteSpacing, 0.02); // Any letter spacing turns ligatures off.
    return font;
}

ChartStyle ChartStyle::forScreen(const ChartLook& look) {
    return {fontOf(Type::Caption), colours(), look.isGreyscale};
}

ChartStyle ChartStyle::forPaper(const ChartLook& look) {
    return {paperFont(look.width == ChartWidth::OneColumn ? 10 : 12), lightColours(), look.isGreyscale};
}

QColor ChartStyle::colour(Ink ink) const {
    if (!isGreyscale) {
        return palette.ink(ink);
    }
    constexpr std::array strengths{1.0F, 0.7F, 0.5F};
    const float strength = ink == Ink::Text ? 1 : strengths.at(static_cast<std::size_t>(ink) % strengths.size());
    return blend(palette.text, palette.page, strength);
}

namespace {

Qt::PenStyle dashesOf(Ink ink) {
    constexpr std::array dashes{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine, Qt::DashDotDotLine};
    return dashes.at(static_cast<std::size_t>(ink) % dashes.size());
}

} // namespace

QPen ChartStyle::linePen(Ink ink) const {
    return {colour(ink), traceLineWidth, isGreyscale ? dashesOf(ink) : Qt::SolidLine};
}

QPen ChartStyle::penOf(const Trace& trace) const {
    constexpr int faintAlpha = 70;
    QPen pen = linePen(trace.ink);
    if (trace.stroke == Stroke::Bold) {
        pen = QPen(pen.color(), 2, dashesOf(trace.ink)); // A curve has no markers to tell it apart.
    } else if (trace.stroke == Stroke::Faint) {
        pen = QPen(tint(trace.ink, faintAlpha), 1);
    } else if (trace.stroke == Stroke::Dashed) {
        pen = QPen(colour(trace.ink), 1, Qt::DashLine);
    }
    return pen;
}

Ink referenceInk(const Chart& chart) {
    return chart.reference && !chart.reference->name.empty() ? Ink::Blue : Ink::Grey;
}

QPen referencePen(const Chart& chart, const ChartStyle& style) {
    constexpr double lineWidth = 1.2;
    const Ink ink = referenceInk(chart);
    return {style.colour(ink), lineWidth, ink == Ink::Blue ? Qt::DashLine : Qt::SolidLine};
}

QColor ChartStyle::tint(Ink ink, int alpha) const {
    QColor result = colour(ink);
    result.setAlpha(alpha);
    return result;
}

void drawMark(QPainter& painter, ModelMark mark, QPointF at, double radius) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours().ink(mark.ink));
    drawMarker(painter, mark.marker, at, radius);
    painter.restore();
}

void drawMarker(QPainter& painter, Marker marker, QPointF at, double radius) {
    // Each shape is scaled to look as large as a circle of this radius. A dot is smaller.
    const auto corner = [&](double x, double y) { return at + radius * QPointF(x, y); };
    switch (marker) {
    case Marker::Square:
        painter.drawRect(QRectF(corner(-0.85, -0.85), corner(0.85, 0.85)));
        break;
    case Marker::Triangle:
        painter.drawPolygon(QPolygonF{corner(0, -1.25), corner(1.15, 0.85), corner(-1.15, 0.85)});
        break;
    case Marker::Diamond:
        painter.drawPolygon(QPolygonF{corner(0, -1.3), corner(1.3, 0), corner(0, 1.3), corner(-1.3, 0)});
        break;
    case Marker::Circle:
        painter.drawEllipse(at, radius, radius);
        break;
    case Marker::Dot:
        painter.drawEllipse(at, 0.6 * radius, 0.6 * radius);
        break;
    case Marker::None:
        break;
    }
}

} // namespace ncv::ui
