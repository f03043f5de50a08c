#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace ncv::inline stats {

/// The p-values, in their order, adjusted for their number (Holm 1979).
std::vector<double> adjustedByHolm(std::vector<double> p);

/// Where the pair of two different items stands in the list (0, 1), (0, 2) and so on, then (1, 2).
constexpr std::size_t indexOfPair(std::size_t a, std::size_t b, std::size_t items) {
    const std::size_t first = std::min(a, b);
    const std::size_t pairsOfEarlierItems = first * (2 * items - first - 1) / 2;
    return pairsOfEarlierItems + std::max(a, b) - first - 1;
}

} // namespace ncv::inline stats
