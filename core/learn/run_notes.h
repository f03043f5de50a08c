#pragma once

#include "core/base/diagnostic.h"
#include "core/learn/model_results.h"
#include "core/learn/prepared_run.h"

#include <vector>

namespace ncv::inline learn {

/// What was done to the table, and what may make the estimate worthless.
std::vector<Diagnostic> notesOfRun(const PreparedRun& run);

/// How one model's searches went. The sentences do not name it, and start in lower case.
std::vector<Diagnostic> notesOnSearches(const PreparedRun& run, const ModelRecipe& model, const ModelResults& results);

} // namespace ncv::inline learn
