#pragma once

#include "core/study/predictions/predictions.h"

#include <cstddef>
#include <span>
#include <vector>

namespace ncv::inline study {

/// The rows as a threshold meets them on its way down: for each distinct score, how many lie at or above it.
struct Ranking {
    struct Step {
        double score = 0;
        double positives = 0;
        double negatives = 0;

        bool operator==(const Step&) const = default;
    };

    std::vector<Step> steps; ///< The highest score first.

    double positives() const { return steps.back().positives; }
    double negatives() const { return steps.back().negatives; }
    bool hasBothClasses() const { return positives() > 0 && negatives() > 0; }

    /// The rows whose score is greater than `cut`.
    Step above(double cut) const;

    /// The share of positive-negative pairs in the right order, a tie counting half. It needs both classes.
    double areaUnderRoc() const;

    /// As scikit-learn's. It needs a positive row.
    double averagePrecision() const;

    /// The share of the other class's rows that a row with this score, which must be among the steps, rightly stands
    /// apart from (DeLong et al. 1988).
    double placementOf(double score, bool isPositive) const;

    bool operator==(const Ranking&) const = default;
};

/// With the class `positive` against all others. There must be a row, and the predictions must have scores.
Ranking rankingOf(const Predictions& predictions, std::span<const RowIndex> rows, std::size_t positive = 1);

} // namespace ncv::inline study
