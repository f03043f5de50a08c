#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/report/prose/notes.h"
#include "core/report/prose/reading_text.h"
#include "core/report/sections/section.h"
#include "core/report/sections/section_list.h"
#include "core/study/reading.h"

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

namespace ncv {
namespace {

Blocks allNotes(const ReportScope& scope) {
    const Reading& reading = scope.study.reading;
    std::vector<Diagnostic> notes = readingNotes(reading);
    if (!reading.sources.empty() && std::ranges::count(notes, "left_out", &Diagnostic::code) == 0) {
        notes.push_back(
            Diagnostic::note("left_out", cat("Read ", counted(reading.scores, "score"), ", and left none out.")));
    }
    std::ranges::move(studyNotes(scope.views), std::back_inserter(notes));
    return underHeading("Notes", listOfNotes(notes));
}

} // namespace

Section notesSection() {
    return {.key = "notes", .title = "Notes", .remarks = allNotes};
}

} // namespace ncv
