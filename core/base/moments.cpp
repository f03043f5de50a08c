#include "core/base/moments.h"

#include "core/base/ranges.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

namespace ncv {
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

double meanOf(std::span<const double> values) {
    const double sum = sumOf(values, [&](double value) { return value - values.front(); });
    return values.front() + sum / static_cast<double>(values.size());
}

double weightedMeanOf(std::span<const double> values, std::span<const double> weights) {
    double sum = 0;
    double total = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        sum += weights[i] * (values[i] - values.front());
        total += weights[i];
    }
    return values.front() + sum / total;
}

double medianOf(std::vector<double> values) {
    return quantileOf(values, 0.5);
}

double squaredDeviations(std::span<const double> values) {
    const double mean = meanOf(values);
    double squares = 0;
    double drift = 0;
    for (const double value : values) {
        squares += (value - mean) * (value - mean);
        drift += value - mean;
    }
    return std::max(0.0, squares - drift * drift / static_cast<double>(values.size()));
}

double standardDeviation(std::span<const double> values, double divisor) {
    // Scaling by a power of two changes no digit.
    int exponent = 0;
    std::frexp(std::abs(std::ranges::max(values, {}, [](double value) { return std::abs(value); })), &exponent);
    const std::vector<double> scaled = transformed(values, [&](double value) { return std::ldexp(value, -exponent); });
    return std::ldexp(std::sqrt(squaredDeviations(scaled) / divisor), exponent);
}

double quantileOf(std::span<double> values, double share) {
    const double position = share * static_cast<double>(values.size() - 1);
    const auto rank = static_cast<std::size_t>(position);
    const double beyond = position - static_cast<double>(rank);
    placeRank(values, rank);
    return beyond == 0 ? values[rank]
                       : (1 - beyond) * values[rank] + beyond * std::ranges::min(values.subspan(rank + 1));
}

} // namespace ncv
