#include "core/report/charts/chart.h"

#include "core/base/text.h"
#include "core/report/number_format.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace ncv::inline report {
namespace {

constexpr double practicallyZero = 1e-290; // Leaves room to divide a range without underflow.

/// The smallest of 1, 2, 5 and 10 times a power of ten that is at least `rough`.
double roundStep(double rough) {
    const double power = std::pow(10.0, std::floor(std::log10(rough)));
    for (const double multiple : {1.0, 2.0, 5.0}) {
        if (multiple * power >= rough) {
            return multiple * power;
        }
    }
    return 10 * power;
}

/// Half the range to show around a single value of this magnitude.
double halfRangeAround(double magnitude) {
    constexpr double share = 0.02;
    constexpr double aroundZero = 0.5;
    return magnitude > practicallyZero ? magnitude * share : aroundZero;
}

/// Just enough decimals to tell apart ticks that are `step` apart.
NumberFormat tickFormat(double magnitude, double step) {
    constexpr double logTolerance = 1e-9; // The logarithm of a power of ten may come out just below a whole number.
    constexpr double smallestFixed = 1e-6;
    constexpr double tooLargeForFixed = 1e13;
    constexpr int mostDecimals = 12;

    const auto stepExponent = static_cast<int>(std::floor(std::log10(step) + logTolerance));
    const bool isTiny = magnitude > 0 && magnitude < smallestFixed;
    if (isTiny || magnitude >= tooLargeForFixed) {
        const auto exponent = static_cast<int>(std::floor(std::log10(magnitude)));
        return {.decimals = std::clamp(exponent - stepExponent, 0, mostDecimals), .scientific = true};
    }
    return {.decimals = std::max(0, -stepExponent)};
}

} // namespace

Axis valueAxis(std::string title, double low, double high, int mostTicks) {
    // Qt Charts loses its labels on a range that is tiny beside its values.
    constexpr double leastRelativeRange = 1e-11;
    const double magnitude = std::max(std::abs(low), std::abs(high));
    if (high - low <= std::max(magnitude * leastRelativeRange, practicallyZero)) {
        const double half = halfRangeAround(magnitude);
        low -= half;
        high += half;
    }

    constexpr double marginShare = 0.07; // Keeps markers clear of the plot's edges.
    const double margin = (high - low) * marginShare;
    return exactAxis(std::move(title), low - margin, high + margin, mostTicks);
}

Axis exactAxis(std::string title, double min, double max, int mostTicks) {
    constexpr double tolerance = 1e-9; // So that an end at 0.8 has its tick, however the division rounds.
    const double magnitude = std::max(std::abs(min), std::abs(max));
    Axis axis{.title = std::move(title), .min = min, .max = max};

    const double step = roundStep((axis.max - axis.min) / mostTicks);
    const NumberFormat format = tickFormat(magnitude, step);
    const auto first = static_cast<long long>(std::ceil(axis.min / step - tolerance));
    const auto last = static_cast<long long>(std::floor(axis.max / step + tolerance));
    for (long long index = first; index <= last; ++index) {
        const double value = static_cast<double>(index) * step;
        axis.ticks.push_back({value, format(value)});
    }
    return axis;
}

ModelMark markOfModel(const Study& study, std::size_t model) {
    // Seven inks and four markers give 28 pairs before one recurs.
    constexpr std::array inks{Ink::Blue, Ink::Orange, Ink::Green, Ink::Purple, Ink::Sky, Ink::Red, Ink::Grey};
    constexpr std::array markers{Marker::Circle, Marker::Square, Marker::Triangle, Marker::Diamond};

    const std::size_t index = markNumberOf(study, model);
    return {inks.at(index % inks.size()), markers.at(index % markers.size())};
}

std::string Chart::numberedCaption() const {
    return number ? cat("Figure ", *number, ". ", caption) : caption;
}

void Extent::include(const ChartRow& row) {
    include(row.value);
    if (row.whisker) {
        include(row.whisker->first);
        include(row.whisker->second);
    }
}

void Extent::include(std::optional<double> value) {
    if (value) {
        low = std::min(low.value_or(*value), *value);
        high = std::max(high.value_or(*value), *value);
    }
}

} // namespace ncv::inline report
