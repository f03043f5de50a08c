#pragma once

#include "core/learn/algebra/matrix.h"

namespace ncv {

/// Minimises w'Gw / 2 - c'w + the sum of penalty x |w| over a few weights, by coordinate descent (Friedman, Hastie and
/// Tibshirani 2010), starting from `w`.
struct L1Quadratic {
    Matrix gram;
    Vector c;
    Vector w;
    Vector penalties;

    /// Stops when no weight changes by more than `tolerance`. Returns whether it got there.
    bool solve(double tolerance);
};

} // namespace ncv
