#include "ui/common/callout.h"

#include "ui/common/buttons.h"
#include "ui/common/qt_text.h"
#include "ui/theme/drawing.h"

#include <QAccessible>
#include <QAccessibleEvent>
#include <QColor>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

#include <array>

namespace ncv::ui {
namespace {

/// More would not fit in a row. A remedy has its likeliest choices first.
constexpr std::size_t mostChoices = 5;

QColor Colours::* colourOfKind(Callout::Kind kind) {
    constexpr std::array roles{&Colours::accent, &Colours::caution, &Colours::error};
    return roles.at(static_cast<std::size_t>(kind));
}

} // namespace

std::vector<Action> actionsFor(const Remedy& remedy,
                               const std::function<std::function<void()>(const Choice&)>& handlerOf) {
    std::vector<Action> actions;
    for (const Choice& choice : remedy.choices) {
        auto handler = handlerOf(choice);
        if (handler && actions.size() < mostChoices) {
            actions.push_back({withoutMnemonic(choice.label), std::move(handler)});
        }
    }
    return actions;
}

ActionRow::ActionRow(QWidget* parent) : QWidget(parent) {
    setLayout(rowOf({}));
    hide();
}

void ActionRow::stack() {
    static_cast<QBoxLayout*>(layout())->setDirection(QBoxLayout::TopToBottom);
}

void ActionRow::setActions(const std::vector<Action>& actions) {
    removeWidgets(*layout());
    for (const Action& action : actions) {
        auto* button = new QPushButton(action.text);
        button->setAutoDefault(false);
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QPushButton::clicked, this, action.run, Qt::QueuedConnection);
        layout()->addWidget(button);
        button->show(); // At once, so that the row's width is known.
    }
    setVisible(!actions.empty());
}

Callout::Callout(QWidget* parent) : QWidget(parent) {
    setLayout(
        rowOf({icon_, stretched(body_)}, space::related, {space::apart, space::close, space::close, space::close}));
    hide();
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

Banner::Banner(QWidget* parent) : Callout(parent) {
    setAccessibleName(tr("Message"));
    squareCorners();
    QToolButton* close = iconButton(Icon::Close, tr("Close the message"));
    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    layout()->addWidget(close);
}

void Banner::inform(const QString& text, const std::vector<Action>& actions) {
    holds_ = {};
    present(Kind::Information, text, actions);
}

void Banner::warn(const QString& text, const std::vector<Action>& actions) {
    holds_ = {};
    present(Kind::Error, text, actions);
}

void Banner::warn(const Diagnostic& diagnostic, const std::vector<Action>& actions) {
    warn(qs(diagnostic.message()), actions);
}

void Banner::recheck() {
    if (holds_ && !holds_()) {
        holds_ = {};
        hide();
    }
}

} // namespace ncv::ui
