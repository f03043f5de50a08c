#pragma once

#include "core/learn/algebra/matrix.h"

namespace ncv::inline learn {

/// A few weights can be solved for exactly at little cost. Many cannot, and their sampling error is far above the
/// coarse tolerance.
struct Tolerance {
    double fine = 0;
    double coarse = 0;

    static bool areMany(Eigen::Index nonzeroWeights) { return nonzeroWeights > 64; }
    double of(Eigen::Index nonzeroWeights) const { return areMany(nonzeroWeights) ? coarse : fine; }
};

/// Minimises w'Gw / 2 - c'w + the sum of penalty x |w| over the weights, by coordinate descent (Friedman, Hastie and
/// Tibshirani 2010), starting from `w`.
struct L1Quadratic {
    Matrix gram;
    Vector c;
    Vector w;
    Vector penalties;

    Vector residuals; ///< c - Gw after a solve.

    /// Stops when no weight changes by more than the tolerance. Returns whether it got there.
    bool solve(Tolerance tolerance);
};

} // namespace ncv::inline learn
