#pragma once

#include "core/stats/analysis.h"

namespace ncv {

/// What is wrong with the cell, and what to do about it.
std::string problemText(const Study& study, const Problem& problem);
/// The same, after the model, fold and column in which it stands.
std::string placedProblemText(const Study& study, const Problem& problem);
/// Why no report can be written of this study, if that is so.
std::optional<std::string> obstacleToReport(const Study& study, const Analysis& analysis);

} // namespace ncv
