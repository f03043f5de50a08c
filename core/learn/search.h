#pragma once

#include "core/learn/data/encoded_data.h"
#include "core/learn/run_options.h"
#include "core/learn/scoring.h"
#include "core/learn/splits/splits.h"
#include "core/study/metrics/metric.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

namespace ncv {

/// A run's options with every default filled in.
struct Recipe {
    std::vector<Learner> learners;
    RunMetric metric = RunMetric::R2;
    Direction direction = Direction::Higher;
    std::vector<double> grid;
    std::size_t innerFolds = 3;
    std::uint32_t innerSeed = 0;
};

/// What one learner did on one training set.
struct SearchResult {
    std::vector<double> innerScores; ///< Each candidate's mean. Empty if the learner tunes nothing.
    std::size_t chosen = 0;          ///< The best candidate's index in the grid.
    double trainScore = 0;
    std::vector<double> testScores; ///< Of every candidate, for the non-nested score. Empty without test rows.
    double intercept = 0;           ///< The refitted model, in the data's own units.
    std::vector<double> coefficients;
    std::vector<double> testPredictions; ///< Values or log-odds. Empty unless the run keeps its predictions.
    std::size_t unconverged = 0;         ///< The number of fits whose solver did not converge.
};

/// Tunes each learner on `training`, refits it, and scores it on `test`, which may be empty.
/// Calls `onFit` after each fit.
std::vector<SearchResult> search(const EncodedData& data, const Recipe& recipe, const RowSet& training,
                                 const RowSet& test, const std::function<void()>& onFit);
/// What the baseline predicts from the mean of the target: that mean, or for classes the log-odds of that share.
double baselinePrediction(const EncodedData& data, double targetMean);

/// The index of the best score, the first if several tie. 0 if there are none.
std::size_t bestIndex(const std::vector<double>& scores, Direction direction);

} // namespace ncv
