#pragma once

#include "core/base/diagnostic.h"
#include "core/report/checks/checks.h"
#include "ui/common/callout.h"
#include "ui/document/document.h"

#include <vector>

namespace ncv::ui {

/// The note that a metric's direction was assumed or its sign changed, with a button for each answer. It is hidden
/// while there is no such note.
class DirectionQuestion : public Callout {
    Q_OBJECT
public:
    explicit DirectionQuestion(Document& document);

    /// Takes that note out of `checks`, and shows it.
    void takeFrom(std::vector<Check>& checks);

private:
    void choose(const Choice& choice);

    Document& document_;
    std::vector<Choice> shownChoices_;
};

} // namespace ncv::ui
