#pragma once

#include <optional>
#include <span>
#include <vector>

namespace ncv::inline stats {

/// Whether any of the models differ in their ranks over the data sets.
struct FriedmanTest {
    double chiSquared = 0; ///< With the correction for ties.
    double p = 1;

    /// Iman and Davenport's less cautious form. Infinite if every data set gives the same ranks.
    double f = 0;
    double pOfF = 1;

    bool operator==(const FriedmanTest&) const = default;
};

/// 1 for the highest score. Equal scores share the mean of their ranks.
std::vector<double> ranksOf(std::span<const double> scores);

/// `ranks` has a row for each of at least two data sets. Absent if all models tie on every one.
std::optional<FriedmanTest> friedmanTest(const std::vector<std::vector<double>>& ranks);

} // namespace ncv::inline stats
