#pragma once

#include "core/stats/folds/model_analysis.h"
#include "core/stats/folds/summary.h"

#include <cstddef>
#include <optional>
#include <span>

namespace ncv {

struct FarFold {
    std::size_t row = 0;
    double othersMin = 0;
    double othersMax = 0;
};

/// The fold that Grubbs's test finds apart from the rest at the 1% level. Needs five scores and some spread
/// among the others, since few or tied scores make any difference look extreme.
std::optional<FarFold> farthestFold(std::span<const FoldValues> folds);

struct SizeRange {
    double smallest = 0;
    double largest = 0;
    double mean = 0;
};

/// Absent unless every fold has a size.
std::optional<SizeRange> sizeRange(const ModelAnalysis& model);
/// The rows of the whole data set, as the fold sizes imply.
std::optional<double> rowsInAll(const ModelAnalysis& model, std::optional<double> statedRatio);

} // namespace ncv
