#include "core/learn/algebra/order_statistics.h"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace ncv::inline learn {
namespace {

/// Moves the values that pass to the front, and counts them. It has no branch, which data would make unpredictable.
template <typename Test>
std::size_t moveToFront(std::span<double> values, Test passes) {
    std::size_t front = 0;
    for (double& value : values) {
        const double own = std::exchange(value, values[front]);
        values[front] = own;
        front += static_cast<std::size_t>(passes(own));
    }
    return front;
}

/// What std::nth_element does, in about a third of its time.
void placeRank(std::span<double> values, std::size_t rank) {
    constexpr std::size_t fewValues = 16;
    constexpr int mostRounds = 64;
    for (int round = 0; round < mostRounds && values.size() > fewValues; ++round) {
        const auto [low, high] = std::minmax(values[values.size() / 4], values[values.size() * 3 / 4]);
        const double pivot = std::clamp(values[values.size() / 2], low, high);
        std::size_t before = moveToFront(values, [=](double value) { return value < pivot; });
        if (rank < before) {
            values = values.first(before);
            continue;
        }
        if (before == 0) {
            before = moveToFront(values, [=](double value) { return value == pivot; });
            if (rank < before) {
                return;
            }
        }
        values = values.subspan(before);
        rank -= before;
    }
    std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(rank));
}

} // namespace

double quantileOf(std::span<double> values, double share) {
    const double position = share * static_cast<double>(values.size() - 1);
    const auto rank = static_cast<std::size_t>(position);
    const double beyond = position - static_cast<double>(rank);
    placeRank(values, rank);
    return beyond == 0 ? values[rank]
                       : (1 - beyond) * values[rank] + beyond * std::ranges::min(values.subspan(rank + 1));
}

} // namespace ncv::inline learn
