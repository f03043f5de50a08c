#pragma once

#include "core/study/predictions/measures.h"
#include "core/study/predictions/ranking.h"

#include <cstddef>
#include <optional>
#include <vector>

namespace ncv {

/// A figure with its variance, before that is widened for the rows that folds share.
struct Variate {
    double value = 0;
    double variance = 0;
};

// Both are Wald's, from a logistic regression of the truth on the logit of the probability. They are absent where that
// has no finite solution, as when the probabilities separate the classes, or are all alike.

std::optional<Variate> calibrationSlope(const MeasuredRows& measured);

/// With the logit as an offset.
std::optional<Variate> calibrationIntercept(const MeasuredRows& measured);

/// Rows with neighbouring probabilities.
struct CalibrationBin {
    double predicted = 0; ///< Their mean.
    Share observed;
};

/// At most `count` bins of about equal size. Rows with the same probability stay together.
std::vector<CalibrationBin> calibrationBins(const Ranking& ranking, std::size_t count);

} // namespace ncv
