#pragma once

#include "core/base/diagnostic.h"

#include <QString>
#include <QWidget>

#include <functional>
#include <vector>

namespace ncv::ui {

/// Something that the user can do about a message.
struct Action {
    QString text;
    std::function<void()> run;
};

/// An action for each of the remedy's choices. `handlerOf` gives an empty function for a choice that cannot be made.
std::vector<Action> actionsFor(const Remedy& remedy,
                               const std::function<std::function<void()>(const Choice&)>& handlerOf);

/// A button for each action. It is hidden while there are none.
class ActionRow : public QWidget {
    Q_OBJECT

public:
    explicit ActionRow(QWidget* parent = nullptr);

    /// Sets the buttons one under another, for a narrow place.
    void stack();

    void setActions(const std::vector<Action>& actions);
};

} // namespace ncv::ui
