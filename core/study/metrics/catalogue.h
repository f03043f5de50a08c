#pragma once

#include "core/base/text.h"
#include "core/study/metrics/metric.h"

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline study {

/// An entry of the catalogue of metrics that are recognised by name.
struct KnownMetric {
    std::string_view label;
    std::string_view spellings; ///< Lower case without separators, between bars. Study files store the first as the id.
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

MetricKind metricKindOf(std::string_view name);
/// The kind of the entry with this id, or of an unknown metric if there is none.
MetricKind metricKindWithId(std::string_view id);
/// As given, but without "neg_"; "score" if there is none.
std::string plainMetricName(std::string_view name);
/// For readers: "ROC AUC" for "roc_auc".
std::string metricLabel(std::string_view name);
/// Equal for two spellings of one metric, such as "acc" and "Accuracy".
std::string metricKey(std::string_view name);
/// The metrics that the window offers.
std::vector<std::string> commonMetrics(ProblemType problem);

/// "test LR+" as "test positive likelihood ratio". Absent unless the name ends in "LR+" or "LR-".
std::optional<std::string> withLikelihoodRatioSpelledOut(std::string_view name);

} // namespace ncv::inline study
