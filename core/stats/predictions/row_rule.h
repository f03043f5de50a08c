#pragma once

#include "core/stats/folds/summary.h"
#include "core/study/predictions/measures.h"
#include "core/study/predictions/predictions.h"

#include <cstddef>
#include <optional>
#include <vector>

// The rule for rows. A figure's variance is that among independent units of rows, or that among the folds if it is
// larger, and is doubled because folds share training rows. Repeats are averaged, and are no more rows.
// One fixed model on new rows has no folds, and its variance is not doubled.

namespace ncv::inline stats {

/// All that a model's figures rest on.
struct RowInputs {
    Shared<Predictions> predictions;
    double threshold = usualThreshold;
    double level = 0;
    bool isInOrderOfTime = false; ///< Then neighbouring rows are not independent.

    bool operator==(const RowInputs&) const = default;
};

/// What one measure of one model is, and how its units and folds move it. That of RMSE is of the MSE.
struct RowSample {
    Measure measure = Measure::Accuracy;
    double pooled = 0;           ///< The mean over repeats.
    double estimate = 0;         ///< The mean over repeats, but for ranking measures the mean over folds.
    std::vector<double> ofUnits; ///< Summed terms, repeat after repeat. Empty where the rows are too few.
    std::vector<std::optional<double>> ofFolds;
    double rowsBehind = 0; ///< In the denominator of a share, or of the rarer class for a ranking.
};

/// One model's estimate minus another's.
struct RowDifference {
    double value = 0;
    double error = 0; ///< 0 if they do not differ in any row.
    double degrees = 0;
    Interval interval;
};

class RowRule {
public:
    /// Under this many groups, no rule that was tried covers a loss nine times in ten.
    static constexpr std::size_t enoughGroups = 10;
    static constexpr std::size_t blocksOfTime = 10;

    explicit RowRule(RowInputs inputs);

    /// The independent units of one repeat: groups, blocks of time, or else rows.
    std::size_t units() const { return units_; }
    std::size_t repeats() const { return repeats_.size(); }
    std::size_t rows() const { return repeats_.front().size(); }

    /// Whether each fold has a single score, as a baseline's has. Pooled, such scores would rank the folds.
    bool scoresOnlyFolds() const;

    /// Absent if some repeat has no value.
    std::optional<RowSample> sampleOf(Measure measure, std::size_t positive = 1) const;

    /// About the sample's estimate or its pooled value, in the measure's own units.
    std::optional<Interval> intervalAbout(double centre, const RowSample& sample) const;

    /// `own` is of this rule's model. Absent unless the other's rows pair with its own.
    std::optional<RowDifference> differenceOf(const RowSample& own, const RowRule& otherRule,
                                              const RowSample& other) const;

private:
    void addFolds(RowSample& sample, Measure measure, std::size_t positive) const;
    double allowance() const { return inputs_.predictions->rows->areExternal() ? 1 : 2; }
    double varianceOf(const RowSample& sample) const;
    /// From the sum of the units' squared terms.
    double varianceOf(double squares, const std::vector<std::optional<double>>& ofFolds) const;
    Interval intervalOfProportion(double centre, double variance, const RowSample& sample) const;

    RowInputs inputs_;
    std::vector<RowList> repeats_;
    std::vector<RowList> folds_;         ///< Empty without folds, and if each holds one row.
    std::vector<std::size_t> unitOfRow_; ///< No two repeats share one.
    std::size_t units_ = 0;
    double critical_ = 0;
};

/// The root for RMSE, and else the value itself.
double inOwnUnits(double value, Measure measure);

} // namespace ncv::inline stats
