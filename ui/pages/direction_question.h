#pragma once

#include "core/base/diagnostic.h"
#include "ui/common/action_row.h"
#include "ui/document/document.h"

#include <QWidget>

#include <vector>

class QLabel;

namespace ncv::ui {

/// The note that a metric's direction was assumed or its sign changed, with a button for each answer. It is hidden
/// while there is no such note.
class DirectionQuestion : public QWidget {
    Q_OBJECT

public:
    explicit DirectionQuestion(Document& document, QWidget* parent = nullptr);

    /// Takes that note out of `notes`, and shows it.
    void takeFrom(std::vector<Diagnostic>& notes);

private:
    void choose(const Choice& choice);

    Document& document_;
    QLabel* sentence_;
    ActionRow* answers_;
    std::vector<Choice> shownChoices_;
};

} // namespace ncv::ui
