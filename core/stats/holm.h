#pragma once

#include <vector>

namespace ncv::inline stats {

/// The p-values, in their order, adjusted for their number (Holm 1979).
std::vector<double> adjustedByHolm(std::vector<double> p);

} // namespace ncv::inline stats
