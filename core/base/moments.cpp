#include "core/base/moments.h"

#include "core/base/ranges.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>

namespace ncv {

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
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return values.size() % 2 == 1 ? *middle : std::midpoint(*std::max_element(values.begin(), middle), *middle);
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

} // namespace ncv
