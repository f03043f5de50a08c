#include "core/stats/holm.h"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

namespace ncv {

std::vector<double> adjustedByHolm(std::vector<double> p) {
    std::vector<std::size_t> order(p.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) { return p[index]; });

    double floor = 0;
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        double& own = p[order[rank]];
        floor = own = std::clamp(static_cast<double>(order.size() - rank) * own, floor, 1.0);
    }
    return p;
}

} // namespace ncv
