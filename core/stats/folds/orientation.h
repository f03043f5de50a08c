#pragma once

#include "core/study/metrics/metric.h"
#include "core/study/study.h"

#include <cstddef>

namespace ncv::inline stats {

/// Which way a metric's scores point, as they are shown.
struct ScoreOrientation {
    Direction direction = Direction::Higher;
    bool isAssumed = false;
    bool keepsNegation = false; ///< The name or the scores suggest a negated loss, but nothing is turned back.
};

/// From the user's choice, or else from the metric's kind and the signs of its outer scores on the data set.
ScoreOrientation orientationOf(const Study& study, std::size_t dataSet, std::size_t metric);

/// What is done about the signs of a series.
enum class SignRule {
    AsEntered,
    TurnIfNegative, ///< The metric cannot be negative, so negative scores are negated, and mixed signs are a fault.
    Turn
};

/// `direction` is that of the metric's orientation.
SignRule signRuleOf(const Metric& metric, Direction direction);

} // namespace ncv::inline stats
