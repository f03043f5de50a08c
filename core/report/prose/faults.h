#pragma once

#include "core/base/diagnostic.h"
#include "core/stats/analysis.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/study.h"

#include <optional>

namespace ncv::inline report {

/// What is wrong with the cell, where it stands, and what to do about it.
Diagnostic diagnosticOf(const Study& study, const Fault& fault);

/// Why no report can be written of this study, if that is so.
std::optional<Diagnostic> obstacleToReport(const Study& study, const Analysis& analysis);

} // namespace ncv::inline report
