#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// The library's whole public interface. It needs no Qt, and stays compatible from release to release.
namespace ncv::api {

/// A value, or the reason why there is none.
template <typename T>
struct Outcome {
    std::optional<T> value;
    std::string error;
};

struct Bounds {
    double low = 0;
    double high = 0;
};

struct Design {
    std::size_t repeats = 1;              ///< The scores are those of one repeat after another.
    std::optional<double> testTrainRatio; ///< For random splits; K-fold implies 1 / (K - 1).
    double level = 0.95;
};

struct Estimate {
    std::size_t n = 0; ///< Folds that have a score.
    double mean = 0;
    double sd = 0;
    double se = 0;
    Bounds normal;
    Bounds studentT;
    Bounds corrected; ///< Allows for the overlap of training sets. recommendedInterval() is the one to publish.
};

/// Needs at least two finite scores. NaN stands for a failed fold.
Outcome<Estimate> estimate(const std::vector<double>& outerScores, const Design& design = {});

/// What is known of the scores beside their values.
struct Scoring {
    std::string metric;              ///< Such as "accuracy" or "roc_auc". One within 0 and 1 gets Wilson's interval.
    std::optional<std::size_t> rows; ///< Of the whole data set. It limits how narrow accuracy's interval can be.
    std::optional<std::size_t> rarerClassRows; ///< Gives an AUC that is equal in all folds an interval.
};

/// The interval to publish. Unlike the corrected one, it does not take repeats for new data, and holds near 0 and 1.
Outcome<Bounds> recommendedInterval(const std::vector<double>& outerScores, const Scoring& scoring = {},
                                    const Design& design = {});

struct Difference {
    std::size_t n = 0; ///< Folds in which both models have a score.
    double mean = 0;   ///< Of a - b.
    double t = 0;
    double p = 1; ///< Two-sided. Neither p nor the interval is adjusted for several pairs.
    Bounds interval;
};

/// The recommended test of two models' scores on the same folds, in the same order. NaN stands for a failed fold.
Outcome<Difference> recommendedTest(const std::vector<double>& a, const std::vector<double>& b,
                                    const Design& design = {});

/// What to do if the reading of an input is not certain.
enum class Guess { Refuse, Accept };

/// The JSON report of anything that `ncv report` reads: the bytes of a table, a print, a log or a study.
Outcome<std::string> reportJson(std::string_view input, Guess guess = Guess::Refuse);

} // namespace ncv::api
