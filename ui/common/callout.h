#pragma once

#include "ui/common/action_row.h"
#include "ui/common/labels.h"
#include "ui/theme/tokens.h"

#include <QBoxLayout>
#include <QPaintEvent>
#include <QResizeEvent>
#include <QString>
#include <QWidget>

#include <vector>

class QLabel;

namespace ncv::ui {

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

    /// At the end of its row.
    void addWidget(QWidget* widget);

private:
    /// Buttons that would crowd the text go under it.
    void placeButtons();

    Kind kind_ = Kind::Information;
    int corner_ = extent::corner;
    IconLabel* icon_;
    QLabel* label_;
    ActionRow* buttons_;
    QBoxLayout* body_;
};

} // namespace ncv::ui
