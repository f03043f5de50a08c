#include "ui/pages/direction_question.h"

#include "core/base/keywords.h"
#include "core/base/ranges.h"
#include "core/study/edits/edit.h"
#include "core/study/edits/fold_editing.h"
#include "core/study/metrics/metric.h"
#include "ui/common/qt_text.h"

#include <QFont>
#include <QLabel>
#include <Qt>

#include <algorithm>
#include <functional>
#include <utility>

namespace ncv::ui {

DirectionQuestion::DirectionQuestion(Document& document) : document_(document) {
    findChild<QLabel*>()->setObjectName("question");
}

void DirectionQuestion::takeFrom(std::vector<Check>& checks) {
    const auto found = std::ranges::find_if(
        checks, [](const Check& check) { return contains(check.choices, Setting::Direction, &Choice::setting); });
    if (found == checks.end()) {
        shownChoices_.clear();
        hide();
        return;
    }
    const Check check = std::move(*found);
    checks.erase(found);

    // New buttons at every edit would take the focus from the old ones.
    if (std::exchange(shownChoices_, check.choices) == check.choices) {
        setText(qs(check.detail));
        return;
    }
    const auto handlerOf = [this](const Choice& choice) -> std::function<void()> {
        return [this, choice] { choose(choice); };
    };
    present(Kind::Question, qs(check.detail), actionsFor({.choices = check.choices}, handlerOf));
}

void DirectionQuestion::choose(const Choice& choice) {
    document_.edit(tr("Direction"), [&](StudyEditor& editor) {
        editor.metric(document_.current().metric).chosenDirection = fromKeyword<Direction>(choice.value);
    });
}

} // namespace ncv::ui
