#pragma once

#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/import/proposals.h"
#include "core/import/read_options.h"
#include "core/study/study.h"
#include "core/table/source.h"

#include <string>
#include <vector>

namespace ncv::inline import {

// The way in. Each source is lexed, every reader proposes tables, each proposal is carried through to a study and
// audited, and the one that explains the source best is chosen.

struct ImportedStudy {
    Study study;                       ///< Its `reading` has the sources, what was left out, and the notes.
    std::string summary;               ///< One line on what was read, ignored and converted.
    std::vector<Diagnostic> questions; ///< If there are any, the study is only a guess, which waits for a yes.
};

/// Takes the guess as it is, with a note that says so in place of each question.
void acceptGuess(ImportedStudy& imported);

/// Several sources merge: see merging.h.
Result<ImportedStudy> importStudy(const std::vector<ProposedSource>& sources, const ReadOptions& options = {});
Result<ImportedStudy> importStudy(std::vector<Source> sources, const ReadOptions& options = {});

} // namespace ncv::inline import
