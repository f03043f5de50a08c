#pragma once

#include "core/report/checks/check.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"

#include <vector>

namespace ncv::inline report {

// The checks of each page. One is listed as passed only if the study held what it takes to make it.

/// The checks of one model's estimate, and of how the scores came in.
std::vector<Check> estimateChecks(const MetricView& view, const ModelAnalysis& model);

std::vector<Check> gapChecks(const MetricView& view, const ModelAnalysis& model);

/// The study must have a run.
std::vector<Check> runChecks(const MetricView& view, const ModelAnalysis& model);

std::vector<Check> comparisonChecks(const MetricView& view);

} // namespace ncv::inline report
