#include "core/report/number_format.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace ncv {
namespace {

constexpr int mostDigits = 13; // Beyond these, a mean shows rounding error.

std::string printed(double value, std::chars_format format, int precision) {
    std::array<char, 400> buffer{};
    return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format, precision).ptr};
}

int exponentOf(double value) {
    return value == 0 ? 0 : static_cast<int>(std::floor(std::log10(std::abs(value))));
}

std::string scientificText(double value, int decimals) {
    return value == 0 ? "0" : replaceAll(printed(value, std::chars_format::scientific, decimals), "-", "−");
}

} // namespace

std::string fixedText(double value, int decimals) {
    std::string text = printed(std::abs(value), std::chars_format::fixed, decimals);
    const std::size_t whole = std::min(text.find('.'), text.size());
    for (std::size_t at = whole; whole > 3 && at > 3; at -= 3) {
        text.insert(at - 3, ",");
    }
    const bool showsDigit = text.find_first_of("123456789") != std::string::npos;
    return value < 0 && showsDigit ? cat("−", text) : text;
}

std::string significantText(double value, int digits) {
    const int exponent = exponentOf(value);
    if (value == 0 || exponent < -6 || exponent > 11) {
        return scientificText(value, digits - 1);
    }
    return fixedText(value, std::max(0, digits - 1 - exponent));
}

std::string NumberFormat::operator()(double value) const {
    return scientific ? scientificText(value, decimals) : fixedText(value, decimals);
}

std::string NumberFormat::operator()(std::optional<double> value) const {
    return value ? (*this)(*value) : std::string(absentMark);
}

std::string NumberFormat::operator()(const Interval& interval) const {
    return cat((*this)(interval.low), " to ", (*this)(interval.high));
}

NumberFormat formatFor(const MetricAnalysis& metric) {
    int decimals = 0;
    double largest = 0;
    for (const ModelAnalysis& model : metric.models) {
        const Summary& summary = model.summary;
        const double size = summary.mean ? std::max(std::abs(*summary.min), std::abs(*summary.max)) : 0.0;
        if (size == 0) {
            continue;
        }
        largest = std::max(largest, size);
        // A perfect score of 1 must not cost the other scores a digit.
        const int exponent = exponentOf(size * (1 - 1e-12));
        const bool isShare = metric.traits.bounds.high == 1 && exponent >= -2 && exponent < 0;
        decimals = std::max(decimals, isShare ? 4 : 3 - exponent);
        // One huge score must not round the others to nothing.
        if (!isShare && *summary.min > 0) {
            decimals = std::max(decimals, std::min(2 - exponentOf(*summary.median), 6 - exponent));
        }
        if (summary.se && exponentOf(*summary.se) > exponent - mostDigits + 2 && *summary.se > 0) {
            decimals = std::max(decimals, 1 - exponentOf(*summary.se));
        }
    }
    if (largest == 0) {
        return {};
    }
    const int exponent = exponentOf(largest);
    if (exponent < -6 || exponent >= mostDigits) {
        return {.decimals = exponent < 0 ? std::clamp(decimals + exponent, 3, mostDigits) : 3, .scientific = true};
    }
    return {.decimals = std::min(decimals, mostDigits - 1 - exponent)};
}

NumberFormat withoutPadding(NumberFormat format, const std::vector<double>& values) {
    while (!format.scientific && format.decimals > 0) {
        const double scale = std::pow(10.0, format.decimals - 1);
        if (!std::ranges::all_of(values, [&](double value) { return std::round(value * scale) / scale == value; })) {
            break;
        }
        --format.decimals;
    }
    return format;
}

std::string levelText(double level) {
    // z = 1.96 means 95.0004%, which everyone calls 95%.
    const int decimals = std::clamp(1 - exponentOf(100 * (1 - level)), 1, 12);
    std::string text = fixedText(100 * level, decimals);
    text.erase(text.find_last_not_of('0') + 1);
    return cat(text.ends_with('.') ? text.substr(0, text.size() - 1) : text, "%");
}

std::string percentText(double probability) {
    if (probability > 0 && probability < 0.005) {
        return "<1%";
    }
    return probability >= 0.995 ? ">99%" : cat(fixedText(100 * probability, 0), "%");
}

std::string pText(double p, double alpha) {
    if (p < 0.001 && alpha >= 0.001) {
        return "<0.001";
    }
    int digits = 2;
    while (digits < 6 && significantText(p, digits) == significantText(alpha, digits)) {
        ++digits;
    }
    return p >= 0.995 ? "1.00" : significantText(p, digits);
}

std::string pPhrase(double p, double alpha) {
    const std::string text = pText(p, alpha);
    return text.starts_with('<') ? cat("p < ", text.substr(1)) : cat("p = ", text);
}

} // namespace ncv
