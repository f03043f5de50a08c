#include "ui/theme/drawing.h"

#include <QPainter>
#include <QPen>
#include <QRectF>
#include <QWidget>
#include <Qt>

namespace ncv::ui {
namespace {

constexpr auto emphasisProperty = "emphasis";
constexpr auto invalidProperty = "invalid";

} // namespace

void paintBox(QPainter& painter, const QRect& rect, const QColor& fill, const QColor& border, int corner) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(fill);
    painter.setPen(border.isValid() ? border : fill);
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), corner, corner);
    painter.restore();
}

void paintFocusRing(QPainter& painter, const QRect& rect, int corner) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(colours().accent, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRoundedRect(QRectF(rect).adjusted(1, 1, -1, -1), corner, corner);
    painter.restore();
}

QRect centredSquare(const QRect& rect, int side) {
    return {rect.x() + (rect.width() - side) / 2, rect.y() + (rect.height() - side) / 2, side, side};
}

bool showsFocus(const QWidget& widget) {
    return widget.hasFocus() && widget.window()->testAttribute(Qt::WA_KeyboardFocusChange);
}

void setEmphasis(QWidget* button, Emphasis emphasis) {
    button->setProperty(emphasisProperty, static_cast<int>(emphasis));
}

Emphasis emphasisOf(const QWidget* button) {
    return button != nullptr ? static_cast<Emphasis>(button->property(emphasisProperty).toInt()) : Emphasis::Plain;
}

void markInvalid(QWidget* field, bool invalid) {
    if (invalid != isMarkedInvalid(field)) {
        field->setProperty(invalidProperty, invalid);
        field->update();
    }
}

bool isMarkedInvalid(const QWidget* field) {
    return field != nullptr && field->property(invalidProperty).toBool();
}

} // namespace ncv::ui
