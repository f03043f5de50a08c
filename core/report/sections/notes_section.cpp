#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/report/data_sets/across_text.h"
#include "core/report/data_sets/across_view.h"
#include "core/report/predictions/prediction_text.h"
#include "core/report/prose/note_rules.h"
#include "core/report/prose/notes.h"
#include "core/report/prose/reading_text.h"
#include "core/report/prose/reviewer_questions.h"
#include "core/report/sections/section.h"
#include "core/report/sections/section_list.h"
#include "core/study/predictions/fold_scores.h"
#include "core/study/reading.h"

#include <vector>

namespace ncv::inline report {
namespace {

bool ranksManyDataSets(const ReportScope& scope) {
    return isBenchmark(scope.study, scope.firstView().analysis);
}

bool isAcceptedDoubt(const Diagnostic& note) {
    return note.code == "guess_accepted";
}

/// A paper's reader cannot see the lines that a doubt is about, so the body only says that there were some.
std::vector<Diagnostic> briefReadingNotes(const Reading& reading) {
    std::vector<Diagnostic> notes = readingNotes(reading);
    if (std::erase_if(notes, isAcceptedDoubt) > 0) {
        notes.push_back(Diagnostic::note({"guess_accepted", ""},
                                         "The program asked how to read the input, and its guess was confirmed."));
    }
    return notes;
}

Blocks furtherNotes(const ReportScope& scope) {
    std::vector<Diagnostic> notes = filtered(scope.study.reading.notes, isAcceptedDoubt);
    const NoteChoice choice = ranksManyDataSets(scope) ? NoteChoice::All : NoteChoice::Explanations;
    if (hasFoldScores(scope.study)) {
        append(notes, studyNotes(scope.views, choice));
    }
    return underSubheading("Further notes", listOfNotes(notes));
}

Blocks mainNotes(const ReportScope& scope) {
    std::vector<Diagnostic> notes = briefReadingNotes(scope.study.reading);
    append(notes, notesAcross(scope.study, scope.firstView().analysis));
    append(notes,
           ranksManyDataSets(scope) ? cautionsOnMeans(scope.views) : studyNotes(scope.views, NoteChoice::Cautions));
    append(notes, predictionNotes(scope.study, scope.firstView().analysis));
    append(notes, leakageNotes(scope.study));
    return underHeading("Notes", listOfNotes(notes));
}

} // namespace

Section notesSection() {
    return {.key = "notes",
            .title = "Notes",
            .body = mainNotes,
            .appendix = furtherNotes,
            .needsFolds = false,
            .extent = SectionExtent::WholeStudy};
}

} // namespace ncv::inline report
