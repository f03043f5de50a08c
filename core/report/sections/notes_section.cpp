#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/report/data_sets/across_notes.h"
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

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

namespace ncv {
namespace {

/// A single estimate has room for all its notes. With several, the explanations would bury the cautions.
NoteChoice notesInBody(const ReportScope& scope) {
    return scope.isSingle() ? NoteChoice::All : NoteChoice::Cautions;
}

bool ranksManyDataSets(const ReportScope& scope) {
    return isBenchmark(scope.study, scope.firstView().analysis);
}

Blocks furtherNotes(const ReportScope& scope) {
    if (notesInBody(scope) == NoteChoice::All || !hasFoldScores(scope.study)) {
        return {};
    }
    const NoteChoice choice = ranksManyDataSets(scope) ? NoteChoice::All : NoteChoice::Explanations;
    return underSubheading("Further notes", listOfNotes(studyNotes(scope.views, choice)));
}

Blocks mainNotes(const ReportScope& scope) {
    const Reading& reading = scope.study.reading;
    std::vector<Diagnostic> notes = readingNotes(reading);
    const auto leavesOut = [](const Diagnostic& note) { return isOneOf(note.code, "left_out|training_rows"); };
    const bool lacksRows =
        reading.predictions > 0 && std::ranges::count(notes, "missing_values", &Diagnostic::code) > 0;
    if (!reading.sources.empty() && !lacksRows && std::ranges::none_of(notes, leavesOut)) {
        notes.push_back(Diagnostic::note("left_out", cat("Read ", amountRead(reading), ", and left none out.")));
    }
    std::ranges::move(notesAcross(scope.study, scope.firstView().analysis), std::back_inserter(notes));
    std::ranges::move(ranksManyDataSets(scope) ? cautionsOnMeans(scope.views)
                                               : studyNotes(scope.views, notesInBody(scope)),
                      std::back_inserter(notes));
    std::ranges::move(predictionNotes(scope.study, scope.firstView().analysis), std::back_inserter(notes));
    std::ranges::move(leakageNotes(scope.study), std::back_inserter(notes));
    if (auto unknown = unknownToReport(scope.study)) {
        notes.push_back(Diagnostic::note("unknown_to_report", std::move(*unknown)));
    }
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

} // namespace ncv
