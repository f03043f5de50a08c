#pragma once

#include "core/base/text.h"
#include "core/study/study.h"

#include <limits>
#include <span>

namespace ncv {

/// The values that a metric can take.
struct Bounds {
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();

    bool holds(double value) const { return value >= low && value <= high; }
};

struct KnownMetric {
    std::string_view label;
    std::string_view spellings; ///< Lower case without separators, between bars.
    Direction direction = Direction::Higher;
    Bounds bounds;
    std::optional<ProblemType> problem;
    bool needsSeveralRows = false; ///< Meaningless on a fold of one row.
};

/// A run of words that names a metric.
struct MetricMatch {
    KnownMetric metric;
    std::size_t first = 0;
    std::size_t count = 0;
};

/// The longest run of `words` that is a known metric.
std::optional<MetricMatch> findMetric(std::span<const Word> words);

/// What a metric's name tells.
struct MetricTraits {
    std::string name;  ///< As given, but without "neg_"; "score" if there is none.
    std::string label; ///< For readers: "ROC AUC" for "roc_auc".
    bool namedNegative = false;
    std::optional<Direction> direction;
    std::optional<ProblemType> problem;
    Bounds bounds;
    bool needsSeveralRows = false;

    bool isNonNegativeLoss() const { return direction == Direction::Lower && bounds.low == 0; }
};

MetricTraits traitsOf(std::string_view name);
/// Equal for two spellings of one metric, such as "acc" and "Accuracy".
std::string metricKey(std::string_view name);
/// The metrics that the window offers.
std::vector<std::string> commonMetrics(ProblemType problem);

} // namespace ncv
