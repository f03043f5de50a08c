#pragma once

#include "core/study/predictions/measures.h"

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace ncv {

/// A figure of some rows, and each row's term u. The figure's variance is the sum of the squares of u.
struct Influence {
    double value = 0;
    std::vector<double> terms; ///< One for each of the rows.
};

/// DeLong's for AUC of two classes, Bayle et al.'s (2020) for the mean of a loss, and the delta method for R². Absent
/// for any other measure, and where the rows are too few.
std::optional<Influence> influenceOn(const MeasuredRows& measured, Measure measure);

/// A variance from fewer groups' sums than this is often far too small (Cameron and Miller 2015).
inline constexpr std::size_t enoughGroups = 20;

/// 0 if the rows have none.
std::size_t countGroups(const PredictedRows& rows);

/// Rows that share a group are not independent, so their terms are summed first. With few groups, the variance is at
/// least that of independent rows.
double varianceOf(std::span<const double> terms, const MeasuredRows& measured);

} // namespace ncv
