#include "core/report/charts/chart.h"

#include "core/report/number_format.h"

#include <algorithm>
#include <cmath>

namespace ncv {
namespace {

double roundStep(double rough) {
    const double power = std::pow(10.0, std::floor(std::log10(rough)));
    for (const double multiple : {1.0, 2.0, 5.0}) {
        if (multiple * power >= rough) {
            return multiple * power;
        }
    }
    return 10 * power;
}

} // namespace

Axis valueAxis(std::string title, double low, double high, int mostTicks) {
    const double size = std::max(std::abs(low), std::abs(high));
    // Qt Charts loses its labels on a range that is tiny beside its values.
    if (high - low <= std::max(size * 1e-11, 1e-290)) {
        const double half = size > 1e-290 ? size * 0.02 : 0.5;
        low -= half;
        high += half;
    }
    const double air = (high - low) * 0.07;
    Axis axis{.title = std::move(title), .min = low - air, .max = high + air};
    const double step = roundStep((axis.max - axis.min) / mostTicks);
    const auto stepExponent = static_cast<int>(std::floor(std::log10(step) + 1e-9));
    NumberFormat format{.decimals = std::max(0, -stepExponent)};
    if (size > 0 && (size < 1e-6 || size >= 1e13)) {
        format = {std::clamp(static_cast<int>(std::floor(std::log10(size))) - stepExponent, 0, 12), true};
    }
    const auto last = static_cast<long long>(std::floor(axis.max / step));
    for (auto index = static_cast<long long>(std::ceil(axis.min / step)); index <= last; ++index) {
        const double value = static_cast<double>(index) * step;
        axis.ticks.push_back({value, format(value)});
    }
    return axis;
}

void Extent::include(std::optional<double> value) {
    if (value) {
        low = std::min(low.value_or(*value), *value);
        high = std::max(high.value_or(*value), *value);
    }
}

} // namespace ncv
