#pragma once

#include "core/study/predictions/measures.h"
#include "core/study/predictions/ranking.h"

#include <cstddef>
#include <optional>
#include <vector>

namespace ncv::inline stats {

// The calibration slope and intercept are from a logistic regression of the truth on the logit of the probability. They
// are absent where that has no finite solution, as when the probabilities separate the classes, or are all alike.

std::optional<Influence> calibrationSlope(const MeasuredRows& measured);

/// With the logit as an offset.
std::optional<Influence> calibrationIntercept(const MeasuredRows& measured);

/// Rows with neighbouring probabilities.
struct CalibrationBin {
    double predicted = 0; ///< The rows' mean probability.
    Share observed;
};

/// The observed share at a predicted probability.
struct CalibrationPoint {
    double predicted = 0;
    double observed = 0;
};

/// A logistic regression on a restricted cubic spline of the logit, with 3 knots under 100 events and else 4, over the
/// probabilities that occur. `events` are those of one repeat. Empty where there is no finite fit.
std::vector<CalibrationPoint> smoothCalibration(const Ranking& ranking, double events);

/// At most `count` bins of about equal size. Rows with the same probability stay together.
std::vector<CalibrationBin> calibrationBins(const Ranking& ranking, std::size_t count);

} // namespace ncv::inline stats
