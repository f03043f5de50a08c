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

namespace ncv::inline report {
namespace {

bool ranksManyDataSets(const ReportScope& scope) {
    return isBenchmark(scope.study, scope.firstView().analysis);
}

Blocks furtherNotes(const ReportScope& scope) {
    if (!hasFoldScores(scope.study)) {
        return {};
    }
    const NoteChoice choice = ranksManyDataSets(scope) ? NoteChoice::All : NoteChoice::Explanations;
    return underSubheading("Further notes", listOfNotes(studyNotes(scope.views, choice)));
}

Blocks mainNotes(const ReportScope& scope) {
    std::vector<Diagnostic> notes = readingNotes(scope.study.reading);
    std::ranges::move(notesAcross(scope.study, scope.firstView().analysis), std::back_inserter(notes));
    std::ranges::move(ranksManyDataSets(scope) ? cautionsOnMeans(scope.views)
                                               : studyNotes(scope.views, NoteChoice::Cautions),
                      std::back_inserter(notes));
    std::ranges::move(predictionNotes(scope.study, scope.firstView().analysis), std::back_inserter(notes));
    std::ranges::move(leakageNotes(scope.study), std::back_inserter(notes));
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
