#pragma once

#include <span>

namespace ncv::inline learn {

/// As NumPy's, between the two nearest values. It reorders `values`, which must not be empty or hold a NaN.
double quantileOf(std::span<double> values, double share);

} // namespace ncv::inline learn
