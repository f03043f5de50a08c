#include "core/report/number_format.h"

#include "core/base/text.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/metrics/metric.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <locale>

namespace ncv::inline report {
namespace {

constexpr int mostDigits = 13;            // Beyond these, a mean shows rounding error.
constexpr int scoreDigits = 4;            // Significant digits of a score.
constexpr int smallestFixedExponent = -6; // Smaller numbers have too many leading zeros to count.
constexpr double roundsToOne = 0.995;     // At two decimals.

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

/// The largest absolute outer score, or 0 if there is none.
double largestMagnitude(const Summary& summary) {
    return !summary.mean ? 0 : std::max(std::abs(*summary.min), std::abs(*summary.max));
}

/// The decimals that one model's figures need. Negative if whole numbers already show more than enough digits.
int decimalsNeeded(const Summary& summary, const Bounds& bounds) {
    // A perfect score of 1 must not cost the other scores a digit.
    constexpr double justBelowOne = 1 - 1e-12;
    const int exponent = exponentOf(largestMagnitude(summary) * justBelowOne);

    // Proportions from 0.01 to 1 all get the same number of decimals.
    const bool isProportion = bounds.high == 1 && exponent >= -2 && exponent < 0;
    int decimals = isProportion ? scoreDigits : scoreDigits - 1 - exponent;

    // One huge score must not round the others to nothing.
    if (!isProportion && *summary.min > 0) {
        const int forThreeDigitsOfMedian = 2 - exponentOf(*summary.median);
        const int forSevenDigitsOfLargest = 6 - exponent;
        decimals = std::max(decimals, std::min(forThreeDigitsOfMedian, forSevenDigitsOfLargest));
    }

    // The standard error shows two digits, unless it is so small that they would be rounding error.
    const int roundingErrorExponent = exponent - mostDigits + 2;
    if (summary.se && *summary.se > 0 && exponentOf(*summary.se) > roundingErrorExponent) {
        decimals = std::max(decimals, 1 - exponentOf(*summary.se));
    }
    return decimals;
}

bool areExactAt(int decimals, const std::vector<double>& values) {
    const double scale = std::pow(10.0, decimals);
    return std::ranges::all_of(values, [&](double value) { return std::round(value * scale) / scale == value; });
}

} // namespace

std::string fixedText(double value, int decimals) {
    static const std::locale english(std::locale::classic(), new CommaGrouping); // The locale owns its facets.
    std::string text = fmt::format(english, "{:.{}Lf}", std::abs(value), decimals);
    const bool showsDigit = text.find_first_of("123456789") != std::string::npos;
    if (value < 0 && showsDigit) {
        return cat("−", text);
    }
    return text;
}

std::string significantText(double value, int digits) {
    constexpr int largestFixedExponent = 11;
    const int exponent = exponentOf(value);
    if (value == 0 || exponent < smallestFixedExponent || exponent > largestFixedExponent) {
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

std::string NumberFormat::operator()(const Maybe<Interval>& interval) const {
    return interval ? (*this)(*interval) : std::string(absentMark);
}

NumberFormat formatFor(const MetricAnalysis& metric) {
    int decimals = 0;
    double largest = 0;
    for (const ModelAnalysis& model : metric.models) {
        const double magnitude = largestMagnitude(model.summary);
        if (magnitude == 0) {
            continue;
        }
        largest = std::max(largest, magnitude);
        decimals = std::max(decimals, decimalsNeeded(model.summary, metric.kind.bounds));
    }
    if (largest == 0) {
        return {};
    }

    const int exponent = exponentOf(largest);
    if (exponent < smallestFixedExponent) {
        return {.decimals = std::clamp(decimals + exponent, scoreDigits - 1, mostDigits), .scientific = true};
    }
    if (exponent >= mostDigits) {
        return {.decimals = scoreDigits - 1, .scientific = true};
    }
    return {.decimals = std::min(decimals, mostDigits - 1 - exponent)};
}

NumberFormat withoutPadding(NumberFormat format, const std::vector<double>& values) {
    if (format.scientific) {
        return format;
    }
    while (format.decimals > 0 && areExactAt(format.decimals - 1, values)) {
        --format.decimals;
    }
    return format;
}

std::string levelText(double level) {
    // Two digits of the distance from 100%, and no more: z = 1.96 means 95.0004%, which everyone calls 95%.
    const int decimals = std::clamp(1 - exponentOf(100 * (1 - level)), 1, mostDigits - 1);
    std::string text = fixedText(100 * level, decimals);

    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) {
        text.pop_back();
    }
    return text + "%";
}

std::string percentText(double probability) {
    constexpr double halfPercent = 0.005;
    if (probability > 0 && probability < halfPercent) {
        return "<1%";
    }
    if (probability >= roundsToOne) {
        return ">99%";
    }
    return cat(fixedText(100 * probability, 0), "%");
}

std::string pText(double p, double alpha) {
    if (isBelowShownP(p, alpha)) {
        return "<0.001";
    }
    if (p >= roundsToOne) {
        return ">0.99";
    }

    constexpr int mostDigitsOfP = 6;
    int digits = 2;
    const bool isAlpha = significantText(p, mostDigitsOfP) == significantText(alpha, mostDigitsOfP); // As 1 / 20 is.
    while (!isAlpha && digits < mostDigitsOfP && significantText(p, digits) == significantText(alpha, digits)) {
        ++digits;
    }
    return significantText(p, digits);
}

std::string pPhrase(double p, double alpha) {
    if (isBelowShownP(p, alpha)) {
        return "p < 0.001";
    }
    if (p >= roundsToOne) {
        return "p > 0.99";
    }
    return cat("p = ", pText(p, alpha));
}

} // namespace ncv::inline report
