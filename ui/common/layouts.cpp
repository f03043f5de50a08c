#include "ui/common/layouts.h"

#include "ui/theme/drawing.h"

#include <QPainter>

#include <memory>
#include <utility>

namespace ncv::ui {
namespace {

template <typename Layout>
Layout* boxOf(LayoutParts parts, int spacing, QMargins margins) {
    auto* layout = new Layout;
    layout->setContentsMargins(margins);
    layout->setSpacing(spacing);
    addTo(*layout, parts);
    return layout;
}

} // namespace

LayoutPart::LayoutPart(QWidget* widget, int stretch, Qt::Alignment side)
    : addTo([=](QBoxLayout& box) { box.addWidget(widget, stretch, side); }) {}

LayoutPart::LayoutPart(QLayout* layout, int stretch)
    : addTo([=](QBoxLayout& box) { box.addLayout(layout, stretch); }) {}

LayoutPart::LayoutPart(Stretch stretch) : addTo([=](QBoxLayout& box) { box.addStretch(stretch.factor); }) {}

LayoutPart::LayoutPart(Gap gap) : addTo([=](QBoxLayout& box) { box.addSpacing(gap.pixels); }) {}

QHBoxLayout* rowOf(LayoutParts parts, int spacing, QMargins margins) {
    return boxOf<QHBoxLayout>(parts, spacing, margins);
}

QVBoxLayout* columnOf(LayoutParts parts, int spacing, QMargins margins) {
    return boxOf<QVBoxLayout>(parts, spacing, margins);
}

void addTo(QBoxLayout& layout, LayoutParts parts) {
    for (const LayoutPart& part : parts) {
        part.addTo(layout);
    }
}

QWidget* widgetOf(QLayout* layout) {
    auto* widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

QWidget* filled(QWidget* widget, QPalette::ColorRole ground) {
    widget->setBackgroundRole(ground);
    widget->setAutoFillBackground(true);
    return widget;
}

void removeWidgets(QLayout& layout) {
    while (const std::unique_ptr<QLayoutItem> item{layout.takeAt(0)}) {
        item->widget()->clearFocus(); // Or the focus would pass to the next field, and select its text.
        item->widget()->hide();
        item->widget()->deleteLater();
    }
}

Canvas::Canvas(Paint paint, QLayout* layout) : paint_(std::move(paint)) {
    if (layout != nullptr) {
        setLayout(layout);
    }
}

Canvas::Canvas(Paint paint, QSize fixedSize) : paint_(std::move(paint)) {
    setFixedSize(fixedSize);
}

void Canvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paint_(painter, rect());
}

Canvas::Paint roundedGround(QColor Colours::* fill, QColor Colours::* border) {
    return [=](QPainter& painter, const QRect& rect) {
        paintBox(painter, rect, colours().*fill, border != nullptr ? colours().*border : QColor());
    };
}

} // namespace ncv::ui
