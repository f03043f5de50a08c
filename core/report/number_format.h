#pragma once

#include "core/stats/analysis.h"
#include "core/stats/folds/summary.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline report {

/// Stands for an absent figure in a table.
constexpr std::string_view absentMark = "–";

/// Rounds every score of one metric alike, so that columns align and sentences agree with tables.
struct NumberFormat {
    int decimals = 4;
    bool scientific = false;

    bool operator==(const NumberFormat&) const = default;
    std::string operator()(double value) const;
    std::string operator()(std::optional<double> value) const;
    std::string operator()(const Figure& figure) const { return (*this)(figure.value); }
    /// "0.8415 to 0.8597".
    std::string operator()(const Interval& interval) const;
    std::string operator()(const Maybe<Interval>& interval) const;
};

/// Four significant digits of the scores, and more where the standard error needs them to show two.
NumberFormat formatFor(const MetricAnalysis& metric);

/// `format` with as few decimals as still show every one of `values` in full.
NumberFormat withoutPadding(NumberFormat format, const std::vector<double>& values);

std::string fixedText(double value, int decimals);
std::string significantText(double value, int digits);
/// A level: "95%", "99.9%".
std::string levelText(double level);
/// A probability in whole percent, which is never rounded to certainty: "43%", "<1%".
std::string percentText(double probability);
/// "0.57", "0.043", "<0.001". Gives more digits where rounding would hide on which side of `alpha` it lies.
std::string pText(double p, double alpha);
/// "p = 0.57", "p < 0.001".
std::string pPhrase(double p, double alpha);

} // namespace ncv::inline report
