#pragma once

#include "core/base/diagnostic.h"
#include "core/study/run_record.h"
#include "core/study/study.h"

#include <string>
#include <vector>

namespace ncv {

// The words for a run on a data table. The study must have one.

/// The run's own notes, and one for each model that was edited since.
std::vector<Diagnostic> runNotes(const Study& study);
/// ""case" (58 rows)". The run must be a classification.
std::string positiveClassText(const RunRecord& run);
/// "11 predictors", saying so if text columns were encoded to make them.
std::string predictorsText(const RunRecord& run);
/// "shuffled", "stratified" or "grouped by patient".
std::string splitText(const RunRecord& run);

} // namespace ncv
