#pragma once

#include "core/base/diagnostic.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/theme/icons.h"
#include "ui/theme/tokens.h"

#include <QPaintEvent>
#include <QResizeEvent>
#include <QString>
#include <Qt>

#include <functional>
#include <utility>
#include <vector>

class QLabel;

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

/// A message on a ground of its own, with an icon for its kind and a button for each thing to do about it. It is hidden
/// until it has one.
class Callout : public QWidget {
    Q_OBJECT
public:
    enum class Kind { Information, Question, Error };

    explicit Callout(QWidget* parent = nullptr);

    void present(Kind kind, const QString& text, const std::vector<Action>& actions = {});

    /// Leaves the buttons, and so the focus, as they are.
    void setText(const QString& text);

    /// Empty while hidden.
    QString text() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

    /// For a message that runs from edge to edge.
    void squareCorners() { corner_ = 0; }

private:
    /// Buttons that would crowd the text go under it.
    void placeButtons();

    Kind kind_ = Kind::Information;
    int corner_ = extent::corner;
    IconLabel* icon_ = new IconLabel(Icon::Information);
    QLabel* label_ = wrappingLabel();
    ActionRow* buttons_ = new ActionRow;
    QBoxLayout* body_ = rowOf({stretched(label_), aligned(buttons_, Qt::AlignLeft | Qt::AlignVCenter)}, space::related);
};

/// A message across the window that stays until it is closed or replaced, or no longer holds.
class Banner : public Callout {
    Q_OBJECT
public:
    explicit Banner(QWidget* parent = nullptr);

    void inform(const QString& text, const std::vector<Action>& actions = {});
    void warn(const QString& text, const std::vector<Action>& actions = {});
    void warn(const Diagnostic& diagnostic, const std::vector<Action>& actions = {});

    /// The message that is shown goes at the first recheck() at which its cause is gone.
    void keepWhile(std::function<bool()> holds) { holds_ = std::move(holds); }
    void recheck();
    /// Hides the message, unless it is kept while its cause holds.
    void retire() {
        if (!holds_) {
            hide();
        }
    }

private:
    std::function<bool()> holds_;
};

} // namespace ncv::ui
