#pragma once

#include "core/stats/folds/pairing.h"
#include "core/stats/folds/summary.h"
#include "core/study/predictions/predictions.h"

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace ncv::inline stats {

struct TTest {
    double t = 0;
    double p = 1;     ///< Two-sided.
    double pHolm = 1; ///< Adjusted over the metric's pairs that have this test. Those with a baseline are apart.

    bool operator==(const TTest&) const = default;
};

/// The posterior of the difference, split at the ROPE (Corani and Benavoli 2015).
struct Probabilities {
    double aBetter = 0;
    double equivalent = 0;
    double bBetter = 0;

    bool operator==(const Probabilities&) const = default;
};

/// The combined 5x2cv test (Alpaydin 1999).
struct FTest {
    double f = 0;
    double p = 1;

    bool operator==(const FTest&) const = default;
};

enum class NoTest { Unscored, DifferentFolds, TooFewPairs, ConstantDifference, NoRatio };

/// Model a against model b on paired folds, with d = a - b.
///
/// The plain paired t-test takes the differences for independent. They are not, since folds share training rows,
/// and so it finds differences that are not there. The corrected test widens the standard error as the corrected
/// interval does, but takes repeats for new rows. Verdicts rest on the recommended test, which does not. Where both
/// models have predictions of the same rows, that test and the difference come from those.
struct Comparison {
    std::size_t a = 0; ///< Index among the metric's models.
    std::size_t b = 0;
    std::size_t n = 0;       ///< Pairs in which both have a score.
    std::size_t dropped = 0; ///< Folds in which only one model has a score.
    bool sizesDiffer = false;
    Method method = Method::Folds;
    std::optional<double> difference;
    std::optional<TTest> paired;
    std::optional<TTest> corrected;
    std::optional<TTest> recommended;
    std::optional<Interval> correctedInterval;   ///< Not adjusted for several pairs.
    std::optional<Interval> recommendedInterval; ///< Not adjusted for several pairs.
    std::optional<Probabilities> bayes;
    std::optional<FTest> fiveByTwo;
    std::optional<NoTest> obstacle; ///< Present whenever `recommended` is absent.

    /// This comparison as b against a.
    Comparison reversed() const;
    bool operator==(const Comparison&) const = default;
};

struct MetricAnalysis;
/// What the comparisons of a metric rest on, beside its models.
struct PairSettings {
    Shared<Pairing> pairing;
    std::vector<bool> repeatsLabel; ///< For each of the metric's models.
    double level = 0;
    double rope = 0;

    bool operator==(const PairSettings&) const = default;
};

/// A comparison for every pair of a metric's models, in input order. They are computed when first asked for, since many
/// data sets have far more pairs than anybody looks at.
class PairComparisons {
public:
    PairComparisons() = default;
    explicit PairComparisons(PairSettings settings) : settings_(std::move(settings)) {}

    /// `metric` is the one that holds this object.
    const std::vector<Comparison>& of(const MetricAnalysis& metric) const;

    /// If `before` was asked for, computes these now, and takes from it the pairs of two unchanged models.
    void takeOver(PairComparisons before, const MetricAnalysis& metric, const std::vector<bool>& isUnchanged);

    /// Whether the comparisons have been asked for makes no difference.
    bool operator==(const PairComparisons& other) const {
        return settings_ == other.settings_ && (!computed_ || !other.computed_ || computed_ == other.computed_);
    }

private:
    void compute(const MetricAnalysis& metric, const std::vector<bool>& isUnchanged) const;

    PairSettings settings_;
    mutable std::optional<std::vector<Comparison>> computed_;
};
/// Indices of the metric's models that have an estimate, the best first.
std::vector<std::size_t> rankModels(const MetricAnalysis& metric);

} // namespace ncv::inline stats
