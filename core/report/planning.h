#pragma once

#include "core/report/report.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"

#include <cstddef>
#include <optional>
#include <vector>

namespace ncv::inline report {

/// The size of a nested cross-validation that is yet to be run.
struct Budget {
    std::size_t outerFolds = 5;
    int innerFolds = 3;
    std::size_t repeats = 1;
    int candidates = 20;
    std::optional<double> secondsPerFit;
};

/// The number of fits and the time.
Verdict costOf(const Budget& budget);
/// How far more repeats could narrow the model's recommended interval, and at what cost. The interval must be present.
std::vector<Block> repeatOutlook(const MetricView& view, const ModelAnalysis& model, Budget budget);

} // namespace ncv::inline report
