#pragma once

#include "core/report/charts/chart.h"
#include "core/report/report.h"

#include <QFont>
#include <QPointF>
#include <QRectF>
#include <QRgb>
#include <QSizeF>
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

/// Appends a table with rules above and below only. Text columns wrap so that it fits `area`'s width, and a row
/// is split only if it is taller than a page.
void addTableStrips(std::vector<Strip>& strips, const Table& table, QSizeF area);

/// Sets a report in type for pages whose text area has this size.
std::vector<Strip> stripsOf(const Report& report, QSizeF area);

struct PlacedStrip {
    std::size_t strip = 0;
    double top = 0;
    double scale = 1;
};

using Page = std::vector<PlacedStrip>;

/// Stacks the strips in order, and starts a new page where a group that must stay together does not fit. A chart that
/// does not fit lets the text and tables after it fill the page, but never passes a heading or another chart.
std::vector<Page> paginate(const std::vector<Strip>& strips, double pageHeight);

} // namespace ncv::ui
