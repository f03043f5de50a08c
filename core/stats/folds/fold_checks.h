#pragma once

#include "core/stats/folds/model_analysis.h"
#include "core/stats/folds/summary.h"
#include "core/study/metrics/metric.h"
#include "core/study/study.h"

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace ncv::inline stats {

struct FarFold {
    std::size_t row = 0;
    double othersMin = 0;
    double othersMax = 0;
};

struct ScoreScale {
    std::optional<double> perfectScore;
    bool hasWorstScore = false; ///< Accuracy has one, and MSE and R² have none.
};

/// The fold whose score lies so far from the rest that chance seldom explains it. Needs five scores and some spread
/// among the others, since few or tied scores make any difference look extreme.
///
/// Grubbs's test alone will not do: it expects normal scores, and those of folds are coarse, or have a long tail of
/// bad scores. docs/statistics.md gives the rule and its false alarms.
std::optional<FarFold> farthestFold(std::span<const FoldValues> folds, const ScoreScale& scale);

/// Whether there are enough scores, with enough spread, for farthestFold() to mean anything.
bool canFindFarFold(std::span<const FoldValues> folds);

/// The rows whose outer score is exactly 0 while all others are far higher, as when a failed fit is scored as 0.
std::vector<std::size_t> strayZeros(std::span<const FoldValues> folds, const MetricKind& kind);

enum class Resampling { Bootstrap, RandomSplits, Either };

/// What the labels say the resamples are, where that is not K-fold: "Bootstrap01", "MC 3", caret's "Resample01".
std::optional<Resampling> resamplingNamedBy(std::span<const Fold> folds);

struct SizeRange {
    double smallest = 0;
    double largest = 0;
    double mean = 0;
};

/// Absent unless every fold has a size.
std::optional<SizeRange> sizeRange(const ModelAnalysis& model);
/// Whether every repeat holds out the same number of rows, so that rowsInAll() is a count and no estimate.
bool rowsAreCounted(const ModelAnalysis& model, std::optional<double> statedRatio);

/// The rows of the whole data set, as the fold sizes imply.
std::optional<double> rowsInAll(const ModelAnalysis& model, std::optional<double> statedRatio);

} // namespace ncv::inline stats
