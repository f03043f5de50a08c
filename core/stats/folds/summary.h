#pragma once

#include "core/study/fold_labels.h"
#include "core/study/metrics/metric.h"
#include "core/study/study.h"

#include <cstddef>
#include <optional>
#include <span>
#include <utility>

namespace ncv::inline stats {

/// Why a figure cannot be had.
enum class Absence {
    NoScores,
    InvalidCell,
    OneScore,
    NoSizes,
    NoInner,
    NoTrain,
    NoNonNested,
    NoRatio,
    NoSearchSize,
    NoSpread,
    NoSpreadOrSizes
};

/// A figure, or the reason for its absence. A fresh one is absent, so it cannot pass for a computed one.
template <typename T>
struct Maybe {
    std::optional<T> value;
    Absence reason = Absence::NoScores;

    Maybe() = default;
    Maybe(T known) : value(std::move(known)) {}
    Maybe(Absence why) : reason(why) {}
    explicit operator bool() const { return value.has_value(); }
    const T& operator*() const { return *value; }
    const T* operator->() const { return &*value; }
    bool operator==(const Maybe&) const = default;
};
using Figure = Maybe<double>;

struct Interval {
    double low = 0;
    double high = 0;
    double critical = 0;                 ///< The z or t that multiplied the standard error.
    std::optional<double> effectiveSize; ///< Only Wilson's interval has one.

    static Interval around(double mean, double critical, double error) {
        return {mean - critical * error, mean + critical * error, critical};
    }

    bool operator==(const Interval&) const = default;
};

struct Fits {
    double search = 0;
    double total = 0;

    bool operator==(const Fits&) const = default;
};

/// A fold's numbers, with a negated loss turned back.
struct FoldValues {
    std::optional<double> size;
    std::optional<double> train;
    std::optional<double> inner;
    std::optional<double> outer;

    bool operator==(const FoldValues&) const = default;
};

struct Confidence {
    double level = 0.95;
    double z = 0;

    bool operator==(const Confidence&) const = default;
};
Confidence confidenceOf(const Settings& settings);

/// What an estimate and its interval rest on.
enum class Method { Folds, Rows };

constexpr auto keywordsOf(Method /*any*/) {
    return std::to_array<std::string_view>({"folds", "rows"});
}

/// The figures of one model on one metric.
struct Summary {
    std::size_t n = 0; ///< Folds that have an outer score.
    Figure estimate;   ///< What every page and sentence gives. From fold scores alone it is their mean.
    Method method = Method::Folds;
    Figure mean, weightedMean, variance, sd, sdPopulation, se, min, median, max;
    Maybe<Interval> normal, studentT, corrected; ///< Of the mean.
    Maybe<Interval> recommended;                 ///< Of the estimate.
    Figure trainMean, innerMean, optimismGap, trainGap, nonNested, nonNestedGap;
    Maybe<Fits> fits;

    /// With every figure absent for this reason.
    static Summary absent(Absence why);

    const Maybe<Interval>& interval(IntervalKind kind) const;
    /// The figure that this kind of interval is of.
    const Figure& centreOf(IntervalKind kind) const { return kind == IntervalKind::Recommended ? estimate : mean; }
    bool hasGap() const { return optimismGap || trainGap || nonNestedGap; }
    bool operator==(const Summary&) const = default;
};

struct SummaryOptions {
    Direction direction = Direction::Higher;
    Confidence confidence;
    std::optional<double> testTrainRatio;
    std::optional<double> nonNested;

    // For the recommended interval.
    std::size_t repeatsOfRows = 1;
    MetricKind kind;
    std::optional<double> rows; ///< Of the whole data set.
    std::optional<double> rarerClassRows;
};

/// Folds share training rows, so their scores are not independent and SD / sqrt(n) understates the uncertainty.
/// The corrected interval widens it to SD x sqrt(1/n + r), r being test rows over training rows (Nadeau and
/// Bengio 2003). That is an approximation: no unbiased estimate of this variance exists.
Summary summarise(std::span<const FoldValues> folds, const SummaryOptions& options);

/// The stated ratio, or 1 / (K - 1) for K-fold.
std::optional<double> testTrainRatio(const Settings& settings, Shape shape);
/// SD x sqrt(1/n + r).
double correctedError(double sd, std::size_t n, double ratio);
Maybe<Fits> countFits(std::size_t outerFits, std::optional<int> innerFolds, std::optional<int> candidates);
/// How much better `other` is than the outer score.
std::optional<double> gapTo(std::optional<double> other, std::optional<double> outer, Direction direction);

constexpr double signOf(Direction direction) {
    return direction == Direction::Higher ? 1.0 : -1.0;
}

} // namespace ncv::inline stats
