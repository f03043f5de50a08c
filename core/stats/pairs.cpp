#include "core/stats/pairs.h"

#include "core/base/ranges.h"

namespace ncv::inline stats {

std::vector<double> adjustedByHolm(std::vector<double> p) {
    std::vector<std::size_t> order = transformed(indices(p.size()));
    std::ranges::sort(order, {}, [&](std::size_t index) { return p[index]; });

    double previous = 0; // No adjusted p may be below that of a smaller p.
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        double& own = p[order[rank]];
        own = std::clamp(static_cast<double>(order.size() - rank) * own, previous, 1.0);
        previous = own;
    }
    return p;
}

} // namespace ncv::inline stats
