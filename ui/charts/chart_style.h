#pragma once

#include "core/report/charts/chart.h"
#include "core/study/presentation.h"
#include "ui/theme/tokens.h"

#include <QColor>
#include <QFont>
#include <QPalette>
#include <QPen>
#include <QPointF>

class QPainter;

namespace ncv::ui {

// Shared by the plot and its legend, so that they match.
constexpr int bandAlpha = 36;
constexpr double traceLineWidth = 1.4;

/// The font and the colours of a chart.
struct ChartStyle {
    QFont font;
    Colours palette;
    bool isGreyscale = false;

    static ChartStyle forScreen(const ChartLook& look = {});

    /// Always light, in the font of the PDF.
    static ChartStyle forPaper(const ChartLook& look);

    QColor colour(Ink ink) const;

    /// The colour with an opacity from 0 to 255.
    QColor tint(Ink ink, int alpha) const;

    /// Without colour, lines are told apart by their dashes.
    QPen linePen(Ink ink) const;
    QPen penOf(const Trace& trace) const;

    bool operator==(const ChartStyle&) const = default;
};

/// A font that measures the same on every device, and whose text extracts without ligatures.
QFont paperFont(int pixels, QFont::Weight weight = QFont::Normal);
/// The ink of a chart's reference line and band: that of the outer scores if it is their mean.
Ink referenceInk(const Chart& chart);
QPen referencePen(const Chart& chart, const ChartStyle& style);

/// Draws with the painter's pen and brush.
void drawMarker(QPainter& painter, Marker marker, QPointF at, double radius);

/// A model's marker in its ink, outside a chart.
void drawMark(QPainter& painter, ModelMark mark, QPointF at, double radius);

} // namespace ncv::ui
