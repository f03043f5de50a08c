#include "ui/theme/style.h"

#include "ui/theme/controls.h"
#include "ui/theme/drawing.h"
#include "ui/theme/icons.h"
#include "ui/theme/tokens.h"

#include <QAbstractSpinBox>
#include <QColor>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFont>
#include <QMenu>
#include <QPalette>
#include <QPushButton>
#include <QScrollArea>
#include <QStyle>
#include <QStyleOptionButton>
#include <QStyleOptionFrame>
#include <QStyleOptionHeader>
#include <QStyleOptionMenuItem>
#include <QStyleOptionSlider>
#include <QStyleOptionSpinBox>
#include <QStyleOptionTab>
#include <QStyleOptionToolButton>
#include <QStyleOptionViewItem>
#include <QTabBar>
#include <Qt>

#include <algorithm>

namespace ncv::ui {
namespace {

constexpr int textInset = 6;   // Within a field. Qt adds two more.
constexpr int arrowWidth = 24; // At the end of a combo box or a spin box.
constexpr int scrollBarWidth = 12;
constexpr int shortestSlider = 32;

template <typename Option>
const Option& as(const QStyleOption& option) {
    return static_cast<const Option&>(option);
}

/// A chosen item keeps the colour of its text, on a pale ground.
template <typename Option>
Option withPaleSelection(const QStyleOption& option) {
    Option pale = as<Option>(option);
    pale.palette.setColor(QPalette::Highlight, colours().selected);
    pale.palette.setColor(QPalette::HighlightedText, colours().text);
    return pale;
}

/// The slider, or the track before or after it. A scroll bar has no buttons.
QRect scrollBarPart(const QStyleOptionSlider& bar, QStyle::SubControl part) {
    const bool isHorizontal = bar.orientation == Qt::Horizontal;
    const int track = isHorizontal ? bar.rect.width() : bar.rect.height();
    const double shownShare = bar.pageStep / std::max(1.0, 0.0 + bar.maximum - bar.minimum + bar.pageStep);
    const int length = std::min(std::max(qRound(shownShare * track), shortestSlider), track);
    const int start =
        QStyle::sliderPositionFromValue(bar.minimum, bar.maximum, bar.sliderPosition, track - length, bar.upsideDown);
    const auto along = [&](int from, int size) {
        return isHorizontal ? QRect(from, 0, size, bar.rect.height()) : QRect(0, from, bar.rect.width(), size);
    };

    switch (part) {
    case QStyle::SC_ScrollBarGroove:
        return along(0, track);
    case QStyle::SC_ScrollBarSlider:
        return along(start, length);
    case QStyle::SC_ScrollBarSubPage:
        return along(0, start);
    case QStyle::SC_ScrollBarAddPage:
        return along(start + length, track - start - length);
    default:
        return {};
    }
}

/// That of the page which the bar scrolls. Qt puts a container between the two.
QColor groundOfScrollBar(const QWidget* bar) {
    const QWidget* container = bar == nullptr ? nullptr : bar->parentWidget();
    const auto* page = qobject_cast<const QScrollArea*>(container == nullptr ? nullptr : container->parentWidget());
    return page == nullptr ? colours().page : page->palette().color(page->backgroundRole());
}

QRect spinBoxPart(const QStyleOptionSpinBox& box, QStyle::SubControl part) {
    const int arrows = box.buttonSymbols == QAbstractSpinBox::NoButtons ? 0 : arrowWidth;
    const QRect buttons(box.rect.right() + 1 - arrows, box.rect.top() + 2, arrows, box.rect.height() / 2 - 2);
    switch (part) {
    case QStyle::SC_SpinBoxUp:
        return buttons;
    case QStyle::SC_SpinBoxDown:
        return buttons.translated(0, buttons.height());
    case QStyle::SC_SpinBoxEditField:
        return box.rect.adjusted(textInset, 2, -std::max(arrows, textInset), -2);
    default:
        return box.rect;
    }
}

bool isPartOfAnotherField(const QWidget* lineEdit) {
    const QWidget* parent = lineEdit != nullptr ? lineEdit->parentWidget() : nullptr;
    return qobject_cast<const QComboBox*>(parent) != nullptr ||
           qobject_cast<const QAbstractSpinBox*>(parent) != nullptr;
}

void paintBottomRule(QPainter& painter, const QRect& rect) {
    painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colours().rule);
}

} // namespace

Style::Style() : QProxyStyle("fusion") {}

void Style::polish(QWidget* widget) {
    QProxyStyle::polish(widget);
    if (qobject_cast<QComboBox*>(widget) || qobject_cast<QAbstractSpinBox*>(widget) || qobject_cast<QTabBar*>(widget)) {
        if (widget->focusPolicy() == Qt::WheelFocus) {
            widget->setFocusPolicy(Qt::StrongFocus);
        }
        widget->installEventFilter(this);
    } else if (qobject_cast<QPushButton*>(widget)) {
        widget->setFont(fontOf(Type::Text, QFont::Medium));
    } else if (qobject_cast<QDialog*>(widget)) {
        widget->setBackgroundRole(QPalette::Base);
    }
}

/// The wheel scrolls the page. It changes a control only when that has the focus.
bool Style::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Wheel && !qobject_cast<QWidget*>(watched)->hasFocus()) {
        event->ignore();
        return true;
    }
    return QProxyStyle::eventFilter(watched, event);
}

int Style::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
    switch (metric) {
    case PM_LayoutLeftMargin:
    case PM_LayoutTopMargin:
    case PM_LayoutRightMargin:
    case PM_LayoutBottomMargin:
        return widget != nullptr && widget->isWindow() ? space::page : 0;
    case PM_LayoutHorizontalSpacing:
    case PM_LayoutVerticalSpacing:
    case PM_CheckBoxLabelSpacing:
    case PM_RadioButtonLabelSpacing:
    case PM_HeaderMargin:
    case PM_MenuBarHMargin:
        return space::close;
    case PM_ToolBarItemMargin:
        return textInset;
    case PM_MenuVMargin:
    case PM_MenuBarVMargin:
    case PM_ToolBarItemSpacing:
    case PM_ToolTipLabelFrameWidth:
        return space::tight;
    case PM_IndicatorWidth:
    case PM_IndicatorHeight:
    case PM_ExclusiveIndicatorWidth:
    case PM_ExclusiveIndicatorHeight:
    case PM_ToolBarIconSize:
        return scaled(extent::icon);
    case PM_MessageBoxIconSize:
    case PM_TabBarScrollButtonWidth:
        return scaled(space::page);
    case PM_ScrollBarExtent:
        return scrollBarWidth;
    case PM_SplitterWidth:
    case PM_MenuPanelWidth:
        return 1;
    case PM_MenuBarItemSpacing:
    case PM_ToolBarFrameWidth:
    case PM_TabBarTabOverlap:
        return 0;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int Style::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget, QStyleHintReturn* data) const {
    switch (hint) {
    case SH_UnderlineShortcut:
        return qobject_cast<const QMenu*>(widget) != nullptr ? 1 : 0;
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_ComboBox_Popup:
    case SH_EtchDisabledText:
        return 0;
    case SH_DialogButtonLayout:
        return QDialogButtonBox::GnomeLayout; // The button that goes on stands last, as in the review.
    default:
        return QProxyStyle::styleHint(hint, option, widget, data);
    }
}

QIcon Style::standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const {
    switch (which) {
    case SP_MessageBoxQuestion:
        return iconOf(Icon::Question);
    case SP_MessageBoxInformation:
        return iconOf(Icon::Information, &Colours::accent);
    case SP_MessageBoxWarning:
        return iconOf(Icon::Caution, &Colours::caution);
    case SP_MessageBoxCritical:
        return iconOf(Icon::Error, &Colours::error);
    case SP_ToolBarHorizontalExtensionButton:
        return iconOf(Icon::Down);
    default:
        return QProxyStyle::standardIcon(which, option, widget);
    }
}

QSize Style::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                              const QWidget* widget) const {
    const QSize usual = QProxyStyle::sizeFromContents(type, option, size, widget);
    switch (type) {
    case CT_LineEdit:
        return {usual.width() + 2 * textInset, std::max(scaled(extent::field), size.height() + space::close)};
    case CT_SpinBox:
        return {usual.width() + 2 * textInset, scaled(extent::field)};
    case CT_ComboBox:
        return {size.width() + 2 * textInset + arrowWidth, scaled(extent::field)};
    case CT_PushButton:
        return {size.width() + 2 * space::apart + space::close, scaled(extent::button)};
    case CT_ToolButton:
        return toolButtonSize(as<QStyleOptionToolButton>(*option), widget);
    case CT_TabBarTab:
        return tabSize(as<QStyleOptionTab>(*option));
    case CT_MenuBarItem:
        return {size.width() + 2 * space::related - space::tight, scaled(space::page)};
    case CT_MenuItem:
        return as<QStyleOptionMenuItem>(*option).menuItemType == QStyleOptionMenuItem::Separator
                   ? usual
                   : QSize(usual.width() + space::apart, scaled(extent::field));
    case CT_HeaderSection:
        return {usual.width(), scaled(extent::tableRow)};
    case CT_ItemViewItem:
        return {usual.width() + space::close, std::max(usual.height(), scaled(extent::tableRow))};
    default:
        return usual;
    }
}

QRect Style::subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const {
    if (element == SE_LineEditContents && !isPartOfAnotherField(widget)) {
        return option->rect.adjusted(textInset, 0, -textInset, 0);
    }
    return QProxyStyle::subElementRect(element, option, widget);
}

QRect Style::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                            const QWidget* widget) const {
    if (control == CC_ScrollBar) {
        return scrollBarPart(as<QStyleOptionSlider>(*option), part);
    }
    if (control == CC_SpinBox) {
        return spinBoxPart(as<QStyleOptionSpinBox>(*option), part);
    }
    if (control == CC_ComboBox && part == SC_ComboBoxEditField) {
        return option->rect.adjusted(textInset + 1, 2, 2 - arrowWidth, -2);
    }
    if (control == CC_ComboBox && part == SC_ComboBoxArrow) {
        return option->rect.adjusted(option->rect.width() - arrowWidth, 0, -2, 0);
    }
    return QProxyStyle::subControlRect(control, option, part, widget);
}

bool Style::drawOwnPrimitive(PrimitiveElement element, const QStyleOption& option, QPainter& painter,
                             const QWidget* widget) {
    const Colours& theme = colours();
    switch (element) {
    case PE_PanelLineEdit:
        if (as<QStyleOptionFrame>(option).lineWidth > 0) {
            paintField(painter, option, widget);
        } else if (!isPartOfAnotherField(widget)) {
            painter.fillRect(option.rect, theme.page); // The editor of a cell.
            paintFocusRing(painter, option.rect, 0);
        }
        return true;
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck:
        paintCheckBox(painter, option);
        return true;
    case PE_IndicatorRadioButton:
        paintRadioButton(painter, option);
        return true;
    case PE_FrameFocusRect:
        if (option.state.testFlag(State_KeyboardFocusChange)) {
            paintFocusRing(painter, option.rect, space::tight);
        }
        return true;
    case PE_IndicatorToolBarSeparator:
        painter.fillRect(option.rect.center().x(), option.rect.top() + textInset, 1,
                         option.rect.height() - 2 * textInset, theme.rule);
        return true;
    case PE_PanelMenu:
    case PE_PanelTipLabel:
        paintBox(painter, option.rect, theme.page, theme.fieldBorder, 0);
        return true;
    case PE_Frame:
        paintBox(painter, option.rect, Qt::transparent,
                 option.state.testFlag(State_HasFocus) ? theme.accent : theme.fieldBorder, 0);
        return true;
    case PE_FrameMenu:
    case PE_FrameTabWidget:
    case PE_FrameTabBarBase:
    case PE_IndicatorTabTearLeft:
    case PE_IndicatorTabTearRight:
    case PE_PanelScrollAreaCorner:
        return true;
    default:
        return false;
    }
}

void Style::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                          const QWidget* widget) const {
    if (element == PE_PanelItemViewRow) {
        const auto pale = withPaleSelection<QStyleOptionViewItem>(*option);
        QProxyStyle::drawPrimitive(element, &pale, painter, widget);
    } else if (!drawOwnPrimitive(element, *option, *painter, widget)) {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

bool Style::drawOwnControl(ControlElement element, const QStyleOption& option, QPainter& painter,
                           const QWidget* widget) const {
    const Colours& theme = colours();
    switch (element) {
    case CE_PushButton:
        paintPushButton(painter, as<QStyleOptionButton>(option));
        return true;
    case CE_TabBarTab:
        paintTab(painter, as<QStyleOptionTab>(option));
        return true;
    case CE_Header:
        paintHeader(painter, as<QStyleOptionHeader>(option));
        return true;
    case CE_HeaderEmptyArea:
        painter.fillRect(option.rect, theme.page);
        return true;
    case CE_Splitter:
        painter.fillRect(option.rect, theme.rule);
        return true;
    case CE_ToolBar:
        paintBottomRule(painter, option.rect);
        return true;
    case CE_MenuBarEmptyArea:
        return true;
    case CE_MenuBarItem:
        if (option.state.testFlag(State_Selected)) {
            paintBox(painter, option.rect, theme.rule, {}, space::tight);
        }
        painter.setPen(option.state.testFlag(State_Enabled) ? theme.text : theme.fieldBorder);
        painter.drawText(option.rect, Qt::AlignCenter | Qt::TextHideMnemonic, as<QStyleOptionMenuItem>(option).text);
        return true;
    case CE_MenuItem: {
        const auto pale = withPaleSelection<QStyleOptionMenuItem>(option);
        QProxyStyle::drawControl(element, &pale, &painter, widget);
        return true;
    }
    case CE_ItemViewItem: {
        const auto pale = withPaleSelection<QStyleOptionViewItem>(option);
        QProxyStyle::drawControl(element, &pale, &painter, widget);
        return true;
    }
    default:
        return false;
    }
}

void Style::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                        const QWidget* widget) const {
    painter->save();
    if (!drawOwnControl(element, *option, *painter, widget)) {
        QProxyStyle::drawControl(element, option, painter, widget);
    }
    painter->restore();
}

void Style::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                               const QWidget* widget) const {
    const auto rectOf = [&](SubControl part) { return subControlRect(control, option, part, widget); };
    if (control == CC_ToolButton) {
        paintToolButton(*painter, as<QStyleOptionToolButton>(*option), widget);
    } else if (control == CC_ComboBox) {
        paintField(*painter, *option, widget);
        paintChevron(*painter, Icon::Down, rectOf(SC_ComboBoxArrow), *option);
    } else if (control == CC_SpinBox) {
        paintField(*painter, *option, widget);
        if (!rectOf(SC_SpinBoxUp).isEmpty()) {
            paintChevron(*painter, Icon::Up, rectOf(SC_SpinBoxUp).adjusted(0, 2, 0, 0), *option);
            paintChevron(*painter, Icon::Down, rectOf(SC_SpinBoxDown).adjusted(0, 0, 0, -2), *option);
        }
    } else if (control == CC_ScrollBar) {
        constexpr int inset = 3;
        const QColor slider = option->state.testFlag(State_MouseOver)
                                  ? colours().quiet
                                  : blend(colours().fieldBorder, colours().page, 0.7F);
        painter->fillRect(option->rect, groundOfScrollBar(widget));
        paintBox(*painter, rectOf(SC_ScrollBarSlider).adjusted(inset, inset, -inset, -inset), slider, {}, inset);
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

} // namespace ncv::ui
