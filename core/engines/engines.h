#pragma once

#include "core/learn/learners/learner.h"

namespace ncv::inline engines {

// The learners that need a library of their own, which the installed library does without.

/// With the RBF kernel, by libsvm.
Learner svmLearner();

/// By XGBoost.
Learner boostedTreesLearner();

inline void registerEngines() {
    registerLearner(svmLearner());
    registerLearner(boostedTreesLearner());
}

} // namespace ncv::inline engines
