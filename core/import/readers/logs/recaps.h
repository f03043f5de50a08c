#pragma once

#include "core/import/readers/logs/log_line.h"
#include "core/import/readers/logs/log_records.h"
#include "core/table/findings.h"

#include <span>

namespace ncv {

/// Merges a series that gives the folds of an earlier one again into that one, keeping the number with more digits. A
/// series that disagrees beyond rounding stays, and is later refused for giving folds twice.
void mergeRecaps(LogRecords& log, Findings& findings);

/// Dismisses each line that lists all the scores of a series again, such as "Scores: [0.81, 0.84, 0.79]".
void dismissListedRecaps(const LogRecords& log, std::span<const LogLine> lines, Findings& findings);

} // namespace ncv
