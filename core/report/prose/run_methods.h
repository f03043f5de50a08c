#pragma once

#include "core/study/study.h"

#include <string>
#include <vector>

namespace ncv::inline report {

// The sentences of a methods text on a run that made every model of the study.

/// The rows, the columns and the target. `dataName` may be empty.
std::vector<std::string> runDataMethods(const Study& study, const std::string& dataName);

/// The learners, the steps within each fit, and the searches.
std::vector<std::string> runModelMethods(const Study& study);

/// The splits, the choice among models and the permutations.
std::vector<std::string> runSplitMethods(const Study& study);

} // namespace ncv::inline report
