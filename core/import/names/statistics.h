#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace ncv::inline import {

// The figures with which people sum up a column of scores, and the words for them.

enum class Statistic { Mean, Median, Sd, Se, Variance, Min, Max, Sum, Count, Other };

/// What a summary label such as "Std. dev." says that its numbers are. "Total" may be a sum or a mean.
std::vector<Statistic> statisticsNamed(std::string_view label);

/// Whether the label is a plain mean's or SD's. "Overall" may be a score on all the predictions together.
bool namesExactFigure(std::string_view label);

/// A number with the precision to which it was written.
struct PrintedNumber {
    double value = 0;
    double unit = 1; ///< The place value of the last digit.

    /// With either decimal mark. Of "0.85 ± 0.02" and "0.85 (0.02)", the first number.
    static std::optional<PrintedNumber> read(std::string_view text);

    /// Whether `figure` would be written so. `slack` is how far the figure itself may be off.
    bool shows(double figure, double slack = 0) const;
};

/// The number as it stands, as a fraction if it is a percentage, and as a percentage if it is a fraction.
std::array<PrintedNumber, 3> onEachScale(PrintedNumber number);

/// Numbers that a figure may sum up.
class NumberSample {
public:
    void add(PrintedNumber number, double weight = 1);

    std::size_t size() const { return values_.size(); }
    const std::vector<double>& values() const { return values_; }
    /// How far rounding may have moved the values.
    double slack() const { return finestUnit_ / 2; }

    /// Each way in which the statistic is commonly computed, such as an SD over n and over n - 1. Empty for too few
    /// values.
    std::vector<double> figures(Statistic statistic) const;
    bool isSummedUpBy(PrintedNumber number, Statistic statistic) const;

private:
    std::vector<double> values_;
    double weightedSum_ = 0;
    double totalWeight_ = 0;
    double finestUnit_ = 1;
};

} // namespace ncv::inline import
