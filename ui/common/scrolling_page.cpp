#include "ui/common/scrolling_page.h"

#include "ui/theme/drawing.h"
#include "ui/theme/tokens.h"

#include <QPainter>
#include <Qt>

namespace ncv::ui {
namespace {

constexpr int ringWidth = 2;

} // namespace

ScrollingPage::ScrollingPage(QPalette::ColorRole ground)
    : column_(columnOf({}, space::apart, QMargins(space::page, space::apart, space::page, space::page) - ringWidth)) {
    QWidget* content = widgetOf(column_);
    content->setMinimumWidth(1);
    content->setBackgroundRole(ground);

    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    filled(this, ground);
    setFocusPolicy(Qt::TabFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setViewportMargins(ringWidth, ringWidth, ringWidth, ringWidth);
}

bool ScrollingPage::event(QEvent* event) {
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut) {
        update();
    } else if (event->type() == QEvent::Paint && showsFocus(*this)) {
        QPainter painter(this);
        paintFocusRing(painter, viewport()->geometry().adjusted(-ringWidth, -ringWidth, ringWidth, ringWidth), 0);
    }
    return QScrollArea::event(event);
}

} // namespace ncv::ui
