#pragma once

#include <cstddef>
#include <optional>

namespace ncv {

/// The half-width of the corrected interval for n scores of this SD. Without n, its limit for endless repeats,
/// z x SD x sqrt(r): repeats reuse the same rows, so only more data can get below it.
double correctedHalfWidth(double sd, double ratio, double level, std::optional<std::size_t> n);

} // namespace ncv
