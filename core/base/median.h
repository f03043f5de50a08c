#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace ncv {

/// There must be at least one value.
inline double medianOf(std::vector<double> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return values.size() % 2 == 1 ? *middle : std::midpoint(*std::max_element(values.begin(), middle), *middle);
}

} // namespace ncv
