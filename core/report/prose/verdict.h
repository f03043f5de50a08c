#pragma once

#include "core/report/report.h"
#include "core/report/view.h"
#include "core/stats/folds/comparison.h"

#include <cstddef>
#include <string>

namespace ncv::inline report {

// What the recommended test says of a metric's models. The metric must have two ranked models.

/// Whether the Holm-adjusted recommended p is below 1 - level.
bool showsDifference(const MetricView& view, const Comparison& pair);

/// The name of one of the metric's models, short enough for a sentence.
std::string nameInSentence(const MetricView& view, std::size_t model);

/// "Ridge and Lasso".
std::string bothNames(const MetricView& view, const Comparison& pair);

/// Why the pair cannot be tested. It must have an obstacle.
Verdict withoutTest(const MetricView& view, const Comparison& pair);

/// The model with the best mean against the others.
Verdict verdictOf(const MetricView& view);

/// The conclusion of verdictOf(), as sentences of a paper's results that follow one on the best model.
std::string verdictForResults(const MetricView& view);

/// How the best model stands to all but the runner-up. Empty with two models.
std::string verdictOnTheRest(const MetricView& view);

} // namespace ncv::inline report
