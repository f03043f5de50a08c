#pragma once

#include "ui/theme/drawing.h"
#include "ui/theme/icons.h"

#include <QAbstractButton>
#include <QKeyEvent>
#include <QPaintEvent>
#include <QString>

#include <functional>
#include <optional>

class QMenu;
class QToolButton;

namespace ncv::ui {

/// Only an icon. `name` is its tooltip, and what a screen reader says.
QToolButton* iconButton(Icon which, const QString& name);

/// Text without a frame, after an icon if one is given.
QToolButton* textButton(const QString& text, Emphasis emphasis, std::optional<Icon> which = {});

/// One of the buttons in a widget, of which exactly one is down.
QToolButton* switchButton(const QString& text);

/// A menu that is filled anew whenever it opens.
QMenu* menuOf(QWidget* owner, const std::function<void(QMenu&)>& fill);

QAction* addTick(QMenu& menu, const QString& text, bool isTicked, const std::function<void(bool)>& toggle);

/// Makes the button open the menu.
QToolButton* withMenu(QToolButton* button, QMenu* menu);

/// A button that holds other widgets, in a layout.
class CardButton : public QAbstractButton {
    Q_OBJECT
public:
    enum class Shape { Card, Row };

    /// `name` is what a screen reader says.
    CardButton(Shape shape, const QString& name);

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    Shape shape_;
};

} // namespace ncv::ui
