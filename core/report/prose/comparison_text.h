#pragma once

#include "core/report/report.h"
#include "core/report/view.h"

// The words of a comparison. Functions on one metric need at least two ranked models.
namespace ncv {

/// The best mean against the runner-up.
Verdict verdictOf(const MetricView& view);
/// Whether the Holm-adjusted corrected p is below 1 - level.
bool showsDifference(const MetricView& view, const Comparison& pair);
std::vector<Note> comparisonNotes(const MetricView& view);

} // namespace ncv
