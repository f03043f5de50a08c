#pragma once

#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/import/read_options.h"
#include "core/import/source_tables.h"
#include "core/study/study.h"
#include "core/table/source.h"

#include <string>
#include <vector>

namespace ncv {

// An import finds the tables in each source, chooses one, guesses the roles of its columns, and builds a study.

struct ImportedStudy {
    Study study;                       ///< Its `reading` has the sources, what was left out, and the notes.
    std::string summary;               ///< One line on what was read, ignored and converted.
    std::vector<Diagnostic> questions; ///< If there are any, the study is only the best guess.
};

/// Several sources merge: see merging.h.
Result<ImportedStudy> importStudy(const std::vector<SourceTables>& sources, const ReadOptions& options = {});
Result<ImportedStudy> importStudy(std::vector<Source> sources, const ReadOptions& options = {});

} // namespace ncv
