#include "ui/pages/direction_question.h"

#include "core/base/keywords.h"
#include "core/study/edits/edit.h"
#include "core/study/metrics/metric.h"
#include "ui/common/look.h"
#include "ui/common/qt_text.h"

#include <QFont>
#include <QLabel>
#include <QVBoxLayout>
#include <Qt>

#include <algorithm>
#include <functional>
#include <utility>

namespace ncv::ui {

DirectionQuestion::DirectionQuestion(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), sentence_(wrappingLabel()), answers_(new ActionRow) {
    sentence_->setObjectName("question");
    sentence_->setFont(scaled(font(), 1, QFont::DemiBold));

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(sentence_);
    column->addWidget(answers_, 0, Qt::AlignLeft);
    hide();
}

void DirectionQuestion::takeFrom(std::vector<Diagnostic>& notes) {
    const auto found = std::ranges::find_if(notes, [](const Diagnostic& note) {
        return std::ranges::count(note.remedy.choices, Setting::Direction, &Choice::setting) > 0;
    });
    setVisible(found != notes.end());
    if (found == notes.end()) {
        return;
    }
    const Diagnostic note = std::move(*found);
    notes.erase(found);

    sentence_->setText(qs(note.sentence));
    // New buttons at every edit would take the focus from the old ones.
    if (std::exchange(shownChoices_, note.remedy.choices) != note.remedy.choices) {
        answers_->setActions(actionsFor(note.remedy, [this](const Choice& choice) -> std::function<void()> {
            return [this, choice] { choose(choice); };
        }));
    }
}

void DirectionQuestion::choose(const Choice& choice) {
    document_.edit(tr("Direction"), [&](StudyEditor& editor) {
        editor.metric(document_.current().metric).chosenDirection = fromKeyword<Direction>(choice.value);
    });
}

} // namespace ncv::ui
