#include "ui/run/mark_label.h"

#include "ui/charts/chart_style.h"
#include "ui/theme/tokens.h"

#include <QPainter>

namespace ncv::ui {

MarkLabel::MarkLabel(std::size_t model) : mark_(markOfModel({.models = {Model{.mark = model}}}, 0)) {
    setFixedSize(scaled(extent::icon), scaled(extent::icon));
}

void MarkLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours().ink(mark_.ink));
    drawMarker(painter, mark_.marker, QRectF(rect()).center(), width() * 0.3);
}

} // namespace ncv::ui
