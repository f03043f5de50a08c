#pragma once

#include "ui/theme/icons.h"

#include <QRect>
#include <QSize>

class QPainter;
class QStyleOption;
class QStyleOptionButton;
class QStyleOptionHeader;
class QStyleOptionTab;
class QStyleOptionToolButton;
class QWidget;

namespace ncv::ui {

// How each of Qt's controls is drawn. The style only hands them here.

void paintField(QPainter& painter, const QStyleOption& option, const QWidget* widget);
void paintChevron(QPainter& painter, Icon which, const QRect& rect, const QStyleOption& option);
void paintCheckBox(QPainter& painter, const QStyleOption& option);
void paintRadioButton(QPainter& painter, const QStyleOption& option);
void paintPushButton(QPainter& painter, const QStyleOptionButton& option);
void paintHeader(QPainter& painter, const QStyleOptionHeader& option);

void paintToolButton(QPainter& painter, const QStyleOptionToolButton& option, const QWidget* widget);
QSize toolButtonSize(const QStyleOptionToolButton& option, const QWidget* widget);

void paintTab(QPainter& painter, const QStyleOptionTab& option);
QSize tabSize(const QStyleOptionTab& option);

} // namespace ncv::ui
