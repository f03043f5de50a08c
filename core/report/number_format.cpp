#include "core/report/number_format.h"

#include "core/base/text.h"
#include "core/stats/folds/model_analysis.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <locale>

namespace ncv {
namespace {

constexpr int mostDigits = 13; // Beyond these, a mean shows rounding error.

/// English separators, whatever the user's locale: a report is in English.
struct CommaGrouping : std::numpunct<char> {
    char do_thousands_sep() const override { return ','; }
    std::string do_grouping() const override { return "\3"; }
};

int exponentOf(double value) {
    return value == 0 ? 0 : static_cast<int>(std::floor(std::log10(std::abs(value))));
}

/// Journals give a smaller p only as "<0.001", which will not do under a still smaller alpha.
bool isBelowShownP(double p, double alpha) {
    constexpr double smallestShown = 0.001;
    return p < smallestShown && alpha >= smallestShown;
}

std::string scientificText(double value, int decimals) {
    return value == 0 ? "0" : replaceAll(fmt::format("{:.{}e}", value, decimals), "-", "−");
}

} // namespace

std::string fixedText(double value, int decimals) {
    static const std::locale english(std::locale::classic(), new CommaGrouping); // The locale owns its facets.
    const std::string text = fmt::format(english, "{:.{}Lf}", std::abs(value), decimals);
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
        const bool isShare = metric.kind.bounds.high == 1 && exponent >= -2 && exponent < 0;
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
    if (isBelowShownP(p, alpha)) {
        return "<0.001";
    }
    int digits = 2;
    while (digits < 6 && significantText(p, digits) == significantText(alpha, digits)) {
        ++digits;
    }
    return p >= 0.995 ? "1.00" : significantText(p, digits);
}

std::string pPhrase(double p, double alpha) {
    return isBelowShownP(p, alpha) ? "p < 0.001" : cat("p = ", pText(p, alpha));
}

} // namespace ncv
