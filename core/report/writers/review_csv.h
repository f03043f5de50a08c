#pragma once

#include "core/stats/analysis.h"
#include "core/study/study.h"

#include <span>
#include <string>

namespace ncv::inline report {

// Tidy tables of all models, at full precision.
std::string finalModelCsv(const Study& study, const Analysis& analysis);
std::string importanceCsv(const Study& study, const Analysis& analysis);
std::string subgroupsCsv(const Study& study, const Analysis& analysis);
std::string validationCsv(const Study& study, const Analysis& analysis);
std::string casesCsv(const Study& study, const Analysis& analysis);

/// A row for each new case, with a column for each model: its risk, its value or its class. The probabilities of three
/// or more classes, and the calls at a tuned threshold, have columns of their own. The models' rows need only their
/// names.
std::string newRowsCsv(const Study& study, std::span<const Model> models);

} // namespace ncv::inline report
