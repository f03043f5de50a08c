#pragma once

#include "core/learn/data/encoded_data.h"
#include "core/learn/learners/learner.h"
#include "core/learn/scoring.h"
#include "core/learn/splits/row_set.h"

#include <cstddef>

namespace ncv::inline learn {

// Z holds the scaled predictors, y the target and w the weights. Each comment gives what the learner minimises. The
// intercept is never penalised.

/// |y - Zw|² + alpha |w|².
Learner ridgeLearner();

/// |y - Zw|², with the solution of minimum norm.
Learner leastSquaresLearner();

/// |y - Zw|² / (2 rows) + alpha |w|₁.
Learner lassoLearner();

/// |y - Zw|² / (2 rows) + alpha (l1_ratio |w|₁ + (1 - l1_ratio) |w|² / 2).
Learner elasticNetLearner();

/// C x the summed log loss + |w|² / 2.
Learner logisticLearner();

/// C x the summed log loss + |w|₁.
Learner sparseLogisticLearner();

/// The negative log partial likelihood, with Breslow's ties, + alpha |w|² / 2.
Learner coxLearner();
/// The negative log partial likelihood, with Breslow's ties, divided by the rows, + alpha |w|₁.
Learner sparseCoxLearner();

/// Breiman's (2001): bootstrap samples, a random share of the predictors at each split, and the mean of the leaves.
Learner randomForestLearner();

Learner baselineLearner();

/// A model that is its one predictor. A risk is a probability of the positive class or the event.
const Learner& existingScoreLearner(bool isRisk, bool isReversed);

/// What the baseline gives for any `rows` rows: the training rows' mean, their class shares, or a log hazard of 0.
Outputs baselineOutputs(const EncodedData& data, const RowSet& training, std::size_t rows);

} // namespace ncv::inline learn
