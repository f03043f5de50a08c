#include "ui/common/action_row.h"

#include "ui/common/qt_text.h"

#include <QBoxLayout>
#include <QHBoxLayout>
#include <QPushButton>
#include <Qt>

#include <utility>

namespace ncv::ui {
namespace {

/// More would not fit in a row. A remedy has its likeliest choices first.
constexpr std::size_t mostChoices = 5;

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
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    hide();
}

void ActionRow::stack() {
    static_cast<QBoxLayout*>(layout())->setDirection(QBoxLayout::TopToBottom);
}

void ActionRow::setActions(const std::vector<Action>& actions) {
    for (QPushButton* old : findChildren<QPushButton*>()) {
        old->clearFocus(); // Or the focus would pass to the next field, and select its text.
        old->hide();
        old->deleteLater(); // Its own click may be what replaces the actions.
    }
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

} // namespace ncv::ui
