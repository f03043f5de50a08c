#pragma once

#include "core/learn/data/encoded_data.h"
#include "core/learn/splits/row_set.h"

#include <cstddef>
#include <vector>

namespace ncv::inline learn {

// What is done to the predictors before a learner sees them. Each step looks at the training rows alone. Scaling, which
// comes between the two, changes neither, and is left to TrainingSet.

/// A copy of the training rows and then the held-out ones, so that a step can change it.
struct SplitData {
    EncodedData data;
    RowSet training;
    RowSet heldOut;
};

SplitData copyOfSplit(const EncodedData& data, const RowSet& training, const RowSet& heldOut);

/// Fills in each missing number with the median of its predictor.
void imputeMedians(SplitData& split);

/// The predictors by their F statistic against the target, the strongest first: f_classif or f_regression. Times stand
/// in by their martingale residuals, which gives the score test of a Cox model. Of equal ones the later comes first, as
/// in SelectKBest.
std::vector<std::size_t> rankPredictors(const SplitData& split);

/// With only the first `count` predictors of the ranking, in their own order.
SplitData withStrongest(const SplitData& split, std::vector<std::size_t> ranking, std::size_t count);

} // namespace ncv::inline learn
