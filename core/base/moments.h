#pragma once

#include <span>
#include <vector>

namespace ncv {

// All functions here need at least one value.

/// Sums the distances from the first value, so that a large offset costs no digits and equal values give
/// exactly that value.
double meanOf(std::span<const double> values);
double weightedMeanOf(std::span<const double> values, std::span<const double> weights);
double medianOf(std::vector<double> values);

/// The corrected two-pass sum of squared deviations (Chan, Golub and LeVeque 1983).
double squaredDeviations(std::span<const double> values);
/// The root of the squared deviations over `divisor`, also for values so small that their squares would vanish.
double standardDeviation(std::span<const double> values, double divisor);

/// As NumPy's, between the two nearest values. It reorders `values`, which must not be empty or hold a NaN.
double quantileOf(std::span<double> values, double share);

} // namespace ncv
