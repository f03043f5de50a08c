#pragma once

#include "core/base/diagnostic.h"
#include "core/report/report.h"
#include "core/report/view.h"
#include "core/stats/folds/comparison.h"

#include <string>
#include <vector>

// The words of a comparison. Functions on one metric need at least two ranked models.
namespace ncv {

/// The best mean against the runner-up.
Verdict verdictOf(const MetricView& view);
/// The same conclusion, as a sentence of a paper's results.
std::string verdictForResults(const MetricView& view);
/// Whether the Holm-adjusted corrected p is below 1 - level.
bool showsDifference(const MetricView& view, const Comparison& pair);
std::vector<Diagnostic> comparisonNotes(const MetricView& view);

} // namespace ncv
