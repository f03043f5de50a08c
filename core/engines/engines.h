#pragma once

#include "core/learn/learners/learner.h"

namespace ncv::inline engines {

// The learners that need a library of their own, which the installed library does without.

/// A support vector machine with the RBF kernel, by libsvm.
Learner svmLearner();

/// Boosted trees, by XGBoost.
Learner boostedTreesLearner();

inline void registerEngines() {
    registerLearner(svmLearner());
    registerLearner(boostedTreesLearner());
}

} // namespace ncv::inline engines
