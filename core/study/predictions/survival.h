#pragma once

#include "core/base/diagnostic.h"
#include "core/study/predictions/predictions.h"

#include <optional>
#include <span>
#include <vector>

// What can be measured on times to an event. At the edges it follows scikit-survival. All of it takes n log n.

namespace ncv::inline study {

/// A figure of some rows, and each row's term: how far that row moves it. The terms sum to 0.
struct Influence {
    double value = 0;
    std::vector<double> terms; ///< One for each of the rows. Empty where they are too few.
};

/// Harrell's C-index. Two rows are comparable if one had its event while the other was still at risk, and a tie in risk
/// counts half. Absent without such a pair.
std::optional<Influence> concordanceOf(const Predictions& predictions, std::span<const RowIndex> rows);

// At the horizon, a row counts by the inverse of its chance to be still uncensored, which is estimated on these rows.

/// How well the risks set those with an event by the horizon apart from those without (Uno et al. 2007).
std::optional<Influence> aucAtHorizon(const Predictions& predictions, std::span<const RowIndex> rows);
/// Graf et al.'s (1999). Absent if nobody was followed past the horizon.
std::optional<Influence> brierAtHorizon(const Predictions& predictions, std::span<const RowIndex> rows);

/// The share of rows without an event, after each time at which there was one.
struct SurvivalCurve {
    std::vector<double> times;
    std::vector<double> shares;
    std::vector<double> greenwood; ///< The variance of each share's logarithm.

    /// The number of steps up to that time.
    std::size_t stepsBy(double time) const;
    double at(double time) const { return stepsBy(time) == 0 ? 1 : shares[stepsBy(time) - 1]; }
};

SurvivalCurve kaplanMeier(const PredictedRows& all, std::span<const RowIndex> rows);

/// Why nothing can be judged at that horizon, if nobody was followed past it.
std::optional<Diagnostic> faultInHorizon(double horizon, std::span<const double> times);

} // namespace ncv::inline study
