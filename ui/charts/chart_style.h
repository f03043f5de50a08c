#pragma once

#include "core/report/charts/chart.h"

#include <QColor>
#include <QFont>
#include <QPalette>
#include <QPointF>

class QPainter;

namespace ncv::ui {

// Shared by the plot and its legend, so that they match.
constexpr int bandAlpha = 40;
constexpr double traceLineWidth = 1.4;

/// The font and the colours of a chart.
struct ChartStyle {
    QFont font;
    QColor background;
    QColor text;
    QColor grid;
    bool dark = false;

    static ChartStyle forScreen(const QPalette& palette, const QFont& font);
    /// Always light, in the font of the PDF.
    static ChartStyle forPaper();

    /// The Okabe-Ito colours, which colour-blind readers can tell apart.
    QColor colour(Ink ink) const;
    /// The colour with an opacity from 0 to 255.
    QColor tint(Ink ink, int alpha) const;
    bool operator==(const ChartStyle&) const = default;
};

/// A font that measures the same on every device, and whose text extracts without ligatures.
QFont paperFont(int pixels, QFont::Weight weight = QFont::Normal);
/// Draws with the painter's pen and brush.
void drawMarker(QPainter& painter, Marker marker, QPointF at, double radius);

} // namespace ncv::ui
