#pragma once

#include "core/base/diagnostic.h"
#include "core/learn/run_results.h"

#include <vector>

namespace ncv {

/// What was done to the table, what may make the estimate worthless, and how the searches went.
std::vector<Diagnostic> notesOfRun(const RunInputs& inputs, const RunResults& results);

} // namespace ncv
