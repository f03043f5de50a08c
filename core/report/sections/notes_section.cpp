#include "core/base/diagnostic.h"
#include "core/report/prose/notes.h"
#include "core/report/prose/reading_text.h"
#include "core/report/sections/section.h"
#include "core/report/sections/section_list.h"

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

namespace ncv {
namespace {

Blocks allNotes(const ReportScope& scope) {
    std::vector<Diagnostic> notes = readingNotes(scope.study.reading);
    std::ranges::move(studyNotes(scope.views), std::back_inserter(notes));
    return underHeading("Notes", listOfNotes(notes));
}

} // namespace

Section notesSection() {
    return {.key = "notes", .title = "Notes", .remarks = allNotes};
}

} // namespace ncv
