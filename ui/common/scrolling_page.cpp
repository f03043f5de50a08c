#include "ui/common/scrolling_page.h"

#include "ui/theme/drawing.h"
#include "ui/theme/tokens.h"

#include <QPainter>
#include <QVBoxLayout>
#include <QWidget>
#include <Qt>

namespace ncv::ui {
namespace {

constexpr int ringWidth = 2;

} // namespace

ScrollingPage::ScrollingPage(QPalette::ColorRole ground) : column_(new QVBoxLayout) {
    auto* content = new QWidget;
    content->setLayout(column_);
    content->setMinimumWidth(1);
    content->setBackgroundRole(ground);
    const int margin = space::page - ringWidth;
    column_->setContentsMargins(margin, space::apart - ringWidth, margin, margin);
    column_->setSpacing(space::apart);

    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setBackgroundRole(ground);
    setAutoFillBackground(true);
    setFocusPolicy(Qt::TabFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setViewportMargins(ringWidth, ringWidth, ringWidth, ringWidth);
}

bool ScrollingPage::event(QEvent* event) {
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut) {
        update();
    } else if (event->type() == QEvent::Paint && hasFocus()) {
        QPainter painter(this);
        paintFocusRing(painter, viewport()->geometry().adjusted(-ringWidth, -ringWidth, ringWidth, ringWidth), 0);
    }
    return QScrollArea::event(event);
}

} // namespace ncv::ui
