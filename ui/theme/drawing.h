#pragma once

#include "ui/theme/tokens.h"

#include <QColor>
#include <QRect>

class QPainter;
class QWidget;

namespace ncv::ui {

// Shapes that the style and the window's own widgets share, and what a widget can tell the style about itself.

/// `border` may be invalid, for none.
void paintBox(QPainter& painter, const QRect& rect, const QColor& fill, const QColor& border = {},
              int corner = extent::corner);

void paintFocusRing(QPainter& painter, const QRect& rect, int corner = extent::smallCorner);

/// A square of that side, in the middle of `rect`.
QRect centredSquare(const QRect& rect, int side);

/// Whether it has the focus, and the user has moved that by keyboard.
bool showsFocus(const QWidget& widget);

enum class Emphasis { Plain, Quiet, Link, Outlined, Filled };

/// For a tool button.
void setEmphasis(QWidget* button, Emphasis emphasis);
Emphasis emphasisOf(const QWidget* button);

/// Shows that a field's text is not valid.
void markInvalid(QWidget* field, bool invalid);
bool isMarkedInvalid(const QWidget* field);

} // namespace ncv::ui
