#pragma once

#include "core/report/charts/chart.h"

#include <QFont>
#include <QPointF>
#include <QRectF>
#include <QRgb>
#include <QString>

#include <cstddef>
#include <optional>
#include <variant>
#include <vector>

class QPainter;

// A page is a stack of strips, each of which stays in one piece. Lengths are in 1/96 inch.
namespace ncv::ui {

constexpr int unitsPerInch = 96;

namespace ink {
constexpr QRgb text = 0x1B1F23;
constexpr QRgb muted = 0x5A6169;
constexpr QRgb accent = 0x0B5F9B;
constexpr QRgb wash = 0xEEF4F9;
} // namespace ink

struct TextStyle {
    QFont font;
    QRgb colour = ink::text;
    double leading = 0; ///< The height of a line.

    TextStyle(int pixels, QRgb textColour = ink::text, QFont::Weight weight = QFont::Normal);
    double widthOf(const QString& text) const;
    /// From the top of a line to its baseline.
    double ascent() const { return leading / 2 + 0.36 * font.pixelSize(); }
};

struct TextMark {
    QPointF baseline;
    QString text;
    QFont font;
    QRgb colour = ink::text;
};

struct FillMark {
    QRectF rect;
    QRgb colour = ink::text;
};

struct ChartMark {
    QRectF rect;
    Chart chart;
};

enum class StripRole {
    Text,
    Heading,
    Chart ///< Rather than leave much of a page empty, it is made a little smaller, or waits for the next page.
};

/// A part of a page as wide as its text: a line, a table row, a panel or a chart. Marks count from its top left.
struct Strip {
    double height = 0;
    double spaceBefore = 0; ///< Dropped at the top of a page.
    bool keepWithNext = false;

    StripRole role = StripRole::Text;
    std::optional<std::size_t> header; ///< The strip to repeat above this one if it starts a page.
    std::vector<std::variant<TextMark, FillMark, ChartMark>> marks;

    /// Adds one line whose top is at `at`.
    void addText(const QString& text, const TextStyle& style, QPointF at);
    /// Adds wrapped text, and returns the y below it.
    double addParagraph(const QString& text, const TextStyle& style, QPointF at, double width);
    void paint(QPainter& painter) const;
};

} // namespace ncv::ui
