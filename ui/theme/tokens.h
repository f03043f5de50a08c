#pragma once

#include "core/report/charts/chart.h"

#include <QColor>
#include <QFont>

#include <array>
#include <cstddef>

namespace ncv::ui {

// Every colour, size of type and length of the window. No widget has one of its own.

struct Colours {
    QColor page;
    QColor panel;
    QColor rule;
    QColor fieldBorder;
    QColor text;
    QColor quiet;
    QColor accent;
    QColor onAccent;
    QColor selected;
    QColor passed;
    QColor caution;
    QColor error;

    /// The tints lie behind the parts of a source that are read as models, folds and scores.
    QColor modelTint;
    QColor foldTint;
    QColor scoreTint;
    /// For the marks of charts, in the order of Ink. Colour-blind readers can tell the first ones apart.
    std::array<QColor, 7> inks;

    QColor ink(Ink which) const { return which == Ink::Text ? text : inks.at(static_cast<std::size_t>(which)); }

    /// A pale ground of that colour, on which text stays legible.
    QColor wash(const QColor& colour) const;

    bool operator==(const Colours&) const = default;
};

const Colours& lightColours();
const Colours& darkColours();

/// The colours of the theme in use.
const Colours& colours();
void useColours(const Colours& next);

/// `share` of `top` over `bottom`.
QColor blend(const QColor& top, const QColor& bottom, float share);

enum class Type { Caption, Text, Heading, Figure, Estimate };

QFont fontOf(Type type, QFont::Weight weight = QFont::Normal);

/// With letters of equal width.
QFont codeFont();

/// A length that holds text, and so grows with the system's font.
int scaled(int pixels);
void scaleToSystemFont(const QFont& font);

namespace space {
constexpr int tight = 4;
constexpr int close = 8;
constexpr int related = 12;
constexpr int apart = 16;
constexpr int page = 24;
constexpr int columns = 32;
} // namespace space

/// The lengths among these that hold text go through scaled().
namespace extent {
constexpr int smallCorner = 6;
constexpr int corner = 8;
constexpr int icon = 16;
constexpr int field = 28;
constexpr int button = 32;
constexpr int tableRow = 28;
constexpr int resultRow = 32;
constexpr int tab = 40;
constexpr int inputs = 480;
constexpr int checks = 328;
constexpr int narrowWindow = 1100; ///< Below this, the inputs become a tab.
} // namespace extent

} // namespace ncv::ui
