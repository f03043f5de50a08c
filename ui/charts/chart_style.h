#pragma once

#include "core/report/charts/chart.h"

#include <QColor>
#include <QFont>
#include <QPalette>
#include <QPointF>

class QPainter;

namespace ncv::ui {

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
    QColor tint(Ink ink, int alpha) const;
    bool operator==(const ChartStyle&) const = default;
};

/// A font that measures the same on every device, and whose text extracts without ligatures.
QFont paperFont(int pixels, QFont::Weight weight = QFont::Normal);
/// With the painter's pen and brush.
void drawMarker(QPainter& painter, Marker marker, QPointF at, double radius);

} // namespace ncv::ui
