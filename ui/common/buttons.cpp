#include "ui/common/buttons.h"

#include "ui/theme/tokens.h"

#include <QActionGroup>
#include <QMenu>
#include <QPainter>
#include <QSizePolicy>
#include <QToolButton>
#include <Qt>

namespace ncv::ui {

QToolButton* iconButton(Icon which, const QString& name) {
    auto* button = new QToolButton;
    button->setIcon(iconOf(which, &Colours::quiet));
    button->setAccessibleName(name);
    button->setToolTip(name);
    return button;
}

QToolButton* textButton(const QString& text, Emphasis emphasis, std::optional<Icon> which) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setEmphasis(button, emphasis);
    if (which) {
        button->setIcon(iconOf(*which, emphasis == Emphasis::Plain ? &Colours::text : &Colours::quiet));
    }
    return button;
}

QToolButton* switchButton(const QString& text) {
    QToolButton* button = textButton(text, Emphasis::Outlined);
    button->setCheckable(true);
    button->setAutoExclusive(true);
    return button;
}

QMenu* menuOf(QWidget* owner, const std::function<void(QMenu&)>& fill) {
    auto* menu = new QMenu(owner);
    menu->setToolTipsVisible(true);
    QObject::connect(menu, &QMenu::aboutToShow, owner, [=] {
        menu->clear();
        qDeleteAll(menu->findChildren<QActionGroup*>());
        fill(*menu);
    });
    return menu;
}

QAction* addTick(QMenu& menu, const QString& text, bool isTicked, const std::function<void(bool)>& toggle) {
    QAction* action = menu.addAction(text, &menu, toggle);
    action->setCheckable(true);
    action->setChecked(isTicked);
    return action;
}

QToolButton* withMenu(QToolButton* button, QMenu* menu) {
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

CardButton::CardButton(Shape shape, const QString& name) : shape_(shape) {
    setAccessibleName(name);
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
}

void CardButton::paintEvent(QPaintEvent* /*event*/) {
    const Colours& theme = colours();
    QPainter painter(this);
    if (shape_ == Shape::Card) {
        paintBox(painter, rect(), theme.page, underMouse() ? theme.fieldBorder : theme.rule);
    } else if (underMouse()) {
        painter.fillRect(rect(), theme.panel);
    }
    if (showsFocus(*this) || (shape_ == Shape::Card && isChecked())) {
        paintFocusRing(painter, rect(), shape_ == Shape::Card ? extent::corner - 1 : space::tight);
    }
}

void CardButton::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        click();
    } else {
        QAbstractButton::keyPressEvent(event);
    }
}

} // namespace ncv::ui
