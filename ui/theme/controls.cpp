#include "ui/theme/controls.h"

#include "ui/theme/drawing.h"
#include "ui/theme/tokens.h"

#include <QColor>
#include <QFont>
#include <QFontMetrics>
#include <QIcon>
#include <QPainter>
#include <QStyle>
#include <QStyleOption>
#include <QStyleOptionButton>
#include <QStyleOptionHeader>
#include <QStyleOptionTab>
#include <QStyleOptionToolButton>
#include <QToolBar>
#include <QWidget>
#include <Qt>

#include <algorithm>

namespace ncv::ui {
namespace {

constexpr int oneLine = Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextHideMnemonic;
constexpr int chevronSide = 12;

bool isIn(const QStyleOption& option, QStyle::StateFlag state) {
    return option.state.testFlag(state);
}

bool hasKeyboardFocus(const QStyleOption& option) {
    return isIn(option, QStyle::State_HasFocus) && isIn(option, QStyle::State_KeyboardFocusChange);
}

/// `ground` a little darker under the pointer, and darker again when pressed.
QColor responding(const QColor& ground, const QStyleOption& option) {
    constexpr float hovered = 0.07F;
    constexpr float pressed = 0.14F;
    if (!isIn(option, QStyle::State_Enabled) || !isIn(option, QStyle::State_MouseOver)) {
        return ground;
    }
    return blend(colours().text, ground, isIn(option, QStyle::State_Sunken) ? pressed : hovered);
}

QColor labelColour(const QStyleOption& option, Emphasis emphasis) {
    const Colours& theme = colours();
    if (!isIn(option, QStyle::State_Enabled)) {
        return emphasis == Emphasis::Filled ? theme.quiet : theme.fieldBorder;
    }
    switch (emphasis) {
    case Emphasis::Quiet:
        return theme.quiet;
    case Emphasis::Link:
        return theme.accent;
    case Emphasis::Filled:
        return theme.onAccent;
    case Emphasis::Outlined:
        return isIn(option, QStyle::State_On) ? theme.accent : theme.text;
    case Emphasis::Plain:
        break;
    }
    return theme.text;
}

bool showsText(const QStyleOptionToolButton& option) {
    return !option.text.isEmpty() && (option.toolButtonStyle != Qt::ToolButtonIconOnly || option.icon.isNull());
}

bool showsChevron(const QStyleOptionToolButton& option) {
    return option.features.testFlag(QStyleOptionToolButton::HasMenu) && showsText(option);
}

QFont labelFont(const QStyleOptionToolButton& option, Emphasis emphasis) {
    return emphasis == Emphasis::Filled ? fontOf(Type::Text, QFont::Medium) : option.font;
}

/// The width of the icon, the text and the chevron, with the gaps between them.
int contentWidth(const QStyleOptionToolButton& option, Emphasis emphasis) {
    int width = option.icon.isNull() ? -space::close : scaled(extent::icon);
    if (showsText(option)) {
        width += space::close + QFontMetrics(labelFont(option, emphasis)).size(oneLine, option.text).width();
    }
    return width + (showsChevron(option) ? space::tight + chevronSide : 0);
}

void paintToolButtonGround(QPainter& painter, const QStyleOptionToolButton& option, Emphasis emphasis) {
    const Colours& theme = colours();
    const bool isEnabled = isIn(option, QStyle::State_Enabled);
    if (emphasis == Emphasis::Filled) {
        paintBox(painter, option.rect, isEnabled ? responding(theme.accent, option) : theme.rule, {},
                 extent::smallCorner);
    } else if (emphasis == Emphasis::Outlined && isIn(option, QStyle::State_On)) {
        paintBox(painter, option.rect, theme.selected, theme.accent, extent::smallCorner);
    } else if (emphasis == Emphasis::Outlined) {
        paintBox(painter, option.rect, responding(theme.panel, option), isEnabled ? theme.fieldBorder : theme.rule,
                 extent::smallCorner);
    } else if (isEnabled && isIn(option, QStyle::State_MouseOver)) {
        paintBox(painter, option.rect, responding(theme.panel, option), {}, extent::smallCorner);
    }
}

} // namespace

void paintField(QPainter& painter, const QStyleOption& option, const QWidget* widget) {
    const Colours& theme = colours();
    if (!isIn(option, QStyle::State_Enabled)) {
        paintBox(painter, option.rect, theme.panel, theme.rule, extent::smallCorner);
    } else if (isMarkedInvalid(widget)) {
        paintBox(painter, option.rect, theme.wash(theme.error), theme.error, extent::smallCorner);
    } else {
        paintBox(painter, option.rect, theme.page, theme.fieldBorder, extent::smallCorner);
    }
    if (isIn(option, QStyle::State_HasFocus)) {
        paintFocusRing(painter, option.rect, extent::smallCorner - 1);
    }
}

void paintChevron(QPainter& painter, Icon which, const QRect& rect, const QStyleOption& option) {
    const QColor colour = isIn(option, QStyle::State_Enabled) ? colours().quiet : colours().fieldBorder;
    paintIcon(painter, which, centredSquare(rect, std::min(chevronSide, rect.height())), colour);
}

void paintCheckBox(QPainter& painter, const QStyleOption& option) {
    const Colours& theme = colours();
    const QRect box = centredSquare(option.rect, std::min(option.rect.width(), option.rect.height()));
    const bool isEnabled = isIn(option, QStyle::State_Enabled);
    if (isIn(option, QStyle::State_On)) {
        paintBox(painter, box, isEnabled ? theme.accent : theme.fieldBorder, {}, space::tight);
        paintIcon(painter, Icon::Tick, box.adjusted(1, 1, -1, -1), theme.onAccent);
    } else {
        paintBox(painter, box, theme.page, isEnabled ? theme.fieldBorder : theme.rule, space::tight);
    }
}

void paintRadioButton(QPainter& painter, const QStyleOption& option) {
    const Colours& theme = colours();
    const int side = std::min(option.rect.width(), option.rect.height());
    const bool isOn = isIn(option, QStyle::State_On);
    paintBox(painter, centredSquare(option.rect, side), theme.page, isOn ? theme.accent : theme.fieldBorder, side / 2);
    if (isOn) {
        paintBox(painter, centredSquare(option.rect, side - space::close), theme.accent, {}, side / 2);
    }
}

void paintPushButton(QPainter& painter, const QStyleOptionButton& option) {
    const Colours& theme = colours();
    QColor border = theme.fieldBorder;
    QColor ground = theme.page;
    QColor label = theme.text;
    if (!isIn(option, QStyle::State_Enabled)) {
        border = theme.rule;
        label = theme.fieldBorder;
    } else if (option.features.testFlag(QStyleOptionButton::DefaultButton)) {
        border = ground = theme.accent;
        label = theme.onAccent;
    }
    paintBox(painter, option.rect, responding(ground, option), border, extent::smallCorner);
    painter.setPen(label);
    painter.drawText(option.rect, oneLine | Qt::AlignHCenter, option.text);
    if (hasKeyboardFocus(option)) {
        paintFocusRing(painter, option.rect, extent::smallCorner - 1);
    }
}

void paintHeader(QPainter& painter, const QStyleOptionHeader& option) {
    const Colours& theme = colours();
    painter.fillRect(option.rect, theme.page);
    painter.fillRect(option.rect.left(), option.rect.bottom(), option.rect.width(), 1, theme.rule);
    painter.setPen(painter.font().bold() ? theme.text : theme.quiet);
    const bool isAtEdge = option.orientation == Qt::Horizontal && option.rect.left() == 0;
    painter.drawText(option.rect.adjusted(isAtEdge ? space::apart : space::close, 0, -space::close, 0),
                     option.textAlignment.toInt() | Qt::AlignVCenter, option.text);
}

void paintToolButton(QPainter& painter, const QStyleOptionToolButton& option, const QWidget* widget) {
    if (option.features.testFlag(QStyleOptionToolButton::Arrow)) {
        painter.fillRect(option.rect, responding(colours().panel, option)); // It lies over the tabs that it scrolls.
        paintChevron(painter, option.arrowType == Qt::LeftArrow ? Icon::Left : Icon::Right, option.rect, option);
        return;
    }

    const Emphasis emphasis = emphasisOf(widget);
    paintToolButtonGround(painter, option, emphasis);
    QRect rest = option.rect.adjusted((option.rect.width() - contentWidth(option, emphasis)) / 2, 0, 0, 0);

    if (!option.icon.isNull()) {
        const int side = scaled(extent::icon);
        const QRect slot(rest.left(), rest.top(), side, rest.height());
        option.icon.paint(&painter, centredSquare(slot, side), Qt::AlignCenter,
                          isIn(option, QStyle::State_Enabled) ? QIcon::Normal : QIcon::Disabled);
        rest.setLeft(slot.right() + 1 + space::close);
    }
    if (showsText(option)) {
        QRect drawn;
        painter.setFont(labelFont(option, emphasis));
        painter.setPen(labelColour(option, emphasis));
        painter.drawText(rest, oneLine, option.text, &drawn);
        rest.setLeft(drawn.right() + 1 + space::tight);
    }
    if (showsChevron(option)) {
        paintChevron(painter, Icon::Down, {rest.left(), rest.top(), chevronSide, rest.height()}, option);
    }
    if (hasKeyboardFocus(option)) {
        paintFocusRing(painter, option.rect, extent::smallCorner - 1);
    }
}

QSize toolButtonSize(const QStyleOptionToolButton& option, const QWidget* widget) {
    const Emphasis emphasis = emphasisOf(widget);
    const bool isInToolBar = widget != nullptr && qobject_cast<const QToolBar*>(widget->parentWidget()) != nullptr;
    const int height = scaled(isInToolBar ? extent::button : extent::field);
    if (!showsText(option)) {
        return {height, height};
    }
    const int padding = emphasis == Emphasis::Filled || emphasis == Emphasis::Outlined ? space::apart : space::close;
    return {contentWidth(option, emphasis) + 2 * padding, height};
}

void paintTab(QPainter& painter, const QStyleOptionTab& option) {
    const Colours& theme = colours();
    const bool isSelected = isIn(option, QStyle::State_Selected);
    painter.setFont(fontOf(Type::Text, isSelected ? QFont::Medium : QFont::Normal));
    painter.setPen(isSelected || isIn(option, QStyle::State_MouseOver) ? theme.text : theme.quiet);
    painter.drawText(option.rect, oneLine | Qt::AlignHCenter, option.text);
    if (isSelected) {
        painter.fillRect(option.rect.adjusted(space::related, option.rect.height() - 2, -space::related, 0),
                         theme.accent);
    }
    if (hasKeyboardFocus(option)) {
        paintFocusRing(painter, option.rect.adjusted(2, space::tight, -2, -space::tight));
    }
}

QSize tabSize(const QStyleOptionTab& option) {
    const int textWidth = QFontMetrics(fontOf(Type::Text, QFont::Medium)).size(oneLine, option.text).width();
    return {textWidth + 2 * space::related, scaled(extent::tab)};
}

} // namespace ncv::ui
