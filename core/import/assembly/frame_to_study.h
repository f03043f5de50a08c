#pragma once

#include "core/base/diagnostic.h"
#include "core/import/layout/frame.h"
#include "core/import/read_options.h"
#include "core/import/roles/mapping.h"
#include "core/study/study.h"
#include "core/table/findings.h"

#include <vector>

namespace ncv::inline import {

struct AssembledStudy {
    Study study;
    std::vector<Diagnostic> notes;
    std::vector<Dismissal> dismissedRows; ///< The rows of a long table whose subject is no score.
    std::vector<bool> isRowRead;
};

/// Reads every cell that the mapping gives a role. Refuses at the first cell that is not valid, unless told to keep
/// those, and at a fold that is given twice.
AssembledStudy studyOf(const Frame& frame, const Mapping& mapping, const ReadOptions& options);

} // namespace ncv::inline import
