#pragma once

#include "ui/theme/tokens.h"

#include <QBoxLayout>
#include <QPalette>
#include <QWidget>

#include <functional>
#include <initializer_list>

namespace ncv::ui {

/// Room that takes what the other parts leave.
struct Stretch {
    int factor = 1;
};

struct Gap {
    int pixels = 0;
};

/// One thing in a row or a column. `stretch` is its share of the room that is left.
struct LayoutPart {
    LayoutPart(QWidget* widget, int stretch = 0, Qt::Alignment side = {});
    LayoutPart(QLayout* layout, int stretch = 0);
    LayoutPart(Stretch stretch);
    LayoutPart(Gap gap);

    std::function<void(QBoxLayout&)> addTo;
};

inline LayoutPart stretched(auto* part, int share = 1) {
    return {part, share};
}

inline LayoutPart aligned(QWidget* widget, Qt::Alignment side) {
    return {widget, 0, side};
}

using LayoutParts = std::initializer_list<LayoutPart>;

QHBoxLayout* rowOf(LayoutParts parts, int spacing = space::close, QMargins margins = {});
QVBoxLayout* columnOf(LayoutParts parts, int spacing = space::close, QMargins margins = {});
void addTo(QBoxLayout& layout, LayoutParts parts);

constexpr QMargins inset(int sides, int ends) {
    return {sides, ends, sides, ends};
}

/// A widget that only holds the layout.
QWidget* widgetOf(QLayout* layout);

/// Gives the widget a ground of its own.
QWidget* filled(QWidget* widget, QPalette::ColorRole ground);

/// The widgets are deleted later, since a click on one of them may be the cause.
void removeWidgets(QLayout& layout);

/// A widget that a function paints, behind whatever it holds.
class Canvas : public QWidget {
public:
    using Paint = std::function<void(QPainter&, const QRect&)>;

    explicit Canvas(Paint paint, QLayout* layout = nullptr);
    Canvas(Paint paint, QSize fixedSize);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Paint paint_;
};

/// Paints a ground with round corners, in the theme's colours of the moment.
Canvas::Paint roundedGround(QColor Colours::* fill, QColor Colours::* border = nullptr);

} // namespace ncv::ui
