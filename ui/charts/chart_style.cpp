#include "ui/charts/chart_style.h"

#include "ui/common/look.h"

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

ChartStyle ChartStyle::forScreen(const QPalette& palette, const QFont& font) {
    const QColor base = palette.color(QPalette::Base);
    const QColor text = palette.color(QPalette::Text);
    const bool dark = isDark(palette);
    constexpr float textStrength = 0.85F;
    const float gridStrength = dark ? 0.2F : 0.11F;
    return {.font = font,
            .background = base,
            .text = blend(text, base, textStrength),
            .grid = blend(text, base, gridStrength),
            .dark = dark};
}

ChartStyle ChartStyle::forPaper() {
    return {.font = paperFont(12),
            .background = Qt::white,
            .text = QColor(0x2B, 0x2F, 0x33),
            .grid = QColor(0xE4, 0xE6, 0xE9),
            .dark = false};
}

QColor ChartStyle::colour(Ink ink) const {
    if (ink == Ink::Text) {
        return text;
    }

    // In the order of Ink.
    constexpr std::array<QRgb, 7> onLight{0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00, 0x6B7177};
    constexpr std::array<QRgb, 7> onDark{0x56B4E9, 0xF0B030, 0x2FC79B, 0xE09BC3, 0xA8DBF7, 0xF08040, 0xA6ABB1};
    const std::array<QRgb, 7>& colours = dark ? onDark : onLight;
    return {colours.at(static_cast<std::size_t>(ink))};
}

QColor ChartStyle::tint(Ink ink, int alpha) const {
    QColor result = colour(ink);
    result.setAlpha(alpha);
    return result;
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
