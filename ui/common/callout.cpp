#include "ui/common/callout.h"

#include "ui/theme/drawing.h"
#include "ui/theme/icons.h"

#include <QAccessible>
#include <QAccessibleEvent>
#include <QColor>
#include <QHBoxLayout>
#include <QPainter>
#include <Qt>

#include <array>

namespace ncv::ui {
namespace {

QColor Colours::* colourOfKind(Callout::Kind kind) {
    constexpr std::array roles{&Colours::accent, &Colours::caution, &Colours::error};
    return roles.at(static_cast<std::size_t>(kind));
}

} // namespace

Callout::Callout(QWidget* parent)
    : QWidget(parent),
      icon_(new IconLabel(Icon::Information)),
      label_(wrappingLabel()),
      buttons_(new ActionRow),
      body_(new QHBoxLayout) {
    body_->addWidget(label_, 1);
    body_->addWidget(buttons_, 0, Qt::AlignLeft | Qt::AlignVCenter);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(space::apart, space::close, space::close, space::close);
    row->setSpacing(space::related);
    row->addWidget(icon_);
    row->addLayout(body_, 1);
    hide();
}

void Callout::addWidget(QWidget* widget) {
    layout()->addWidget(widget);
}

void Callout::present(Kind kind, const QString& text, const std::vector<Action>& actions) {
    constexpr std::array icons{Icon::Information, Icon::Question, Icon::Error};
    kind_ = kind;
    icon_->setIcon(icons.at(static_cast<std::size_t>(kind)), colourOfKind(kind));
    buttons_->setActions(actions);
    label_->setText(text);
    placeButtons();
    show();
    update();

    QAccessibleEvent alert(label_, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

void Callout::setText(const QString& text) {
    label_->setText(text);
}

QString Callout::text() const {
    return isHidden() ? QString() : label_->text();
}

void Callout::placeButtons() {
    const bool crowds = 2 * buttons_->sizeHint().width() > width();
    body_->setDirection(crowds ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
}

void Callout::resizeEvent(QResizeEvent* /*event*/) {
    placeButtons();
}

void Callout::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintBox(painter, rect(), colours().wash(colours().*colourOfKind(kind_)), {}, corner_);
}

} // namespace ncv::ui
