#include "core/learn/scoring.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

namespace ncv {
namespace {

using Values = std::span<const double>;

/// The mean of `term(truth, predicted)` over the rows.
template <typename Term>
double meanTerm(Values truth, Values predicted, Term term) {
    double sum = 0;
    for (std::size_t row = 0; row < truth.size(); ++row) {
        const double value = term(truth[row], predicted[row]);
        sum += value;
    }
    return sum / static_cast<double>(truth.size());
}

double squaredError(double truth, double predicted) {
    return (truth - predicted) * (truth - predicted);
}

double absoluteError(double truth, double predicted) {
    return std::abs(truth - predicted);
}

/// The probability that the model gives to the class `label`.
double probabilityOf(double label, double logOdds) {
    const double logOddsAgainst = label > 0 ? -logOdds : logOdds;
    return 1 / (1 + std::exp(logOddsAgainst));
}

/// As in scikit-learn, the probability is kept off 0 and 1, so that the loss is finite.
double logLoss(double label, double logOdds) {
    constexpr double epsilon = std::numeric_limits<double>::epsilon();
    return -std::log(std::clamp(probabilityOf(label, logOdds), epsilon, 1 - epsilon));
}

double brierLoss(double label, double logOdds) {
    return std::pow(probabilityOf(1 - label, logOdds), 2);
}

double scoreOfSquaredErrors(RunMetric metric, Values truth, Values predicted) {
    // Summed as differences from the first value, the mean of a constant target is exact.
    const double first = truth.front();
    const double mean = first + meanTerm(truth, truth, [&](double y, double) { return y - first; });

    const auto count = static_cast<double>(truth.size());
    const double errors = count * meanTerm(truth, predicted, squaredError);
    const double deviations = count * meanTerm(truth, truth, [&](double y, double) { return squaredError(y, mean); });
    return scoreOfSquares(metric, errors, deviations, count);
}

/// The share of positive-negative pairs in the right order, a tie counting half.
double areaUnderRoc(Values truth, Values predicted) {
    std::vector<std::pair<double, double>> cases; // The score, and then the label.
    for (std::size_t row = 0; row < truth.size(); ++row) {
        cases.emplace_back(predicted[row], truth[row]);
    }
    std::ranges::sort(cases);

    // Each turn takes one run of cases with equal scores.
    double negativesBelow = 0;
    double orderedPairs = 0;
    for (std::size_t next = 0; next < cases.size();) {
        const std::size_t first = next;
        double positives = 0;
        do {
            positives += cases[next].second;
            ++next;
        } while (next < cases.size() && cases[next].first == cases[first].first);

        const double negatives = static_cast<double>(next - first) - positives;
        orderedPairs += positives * (negativesBelow + negatives / 2);
        negativesBelow += negatives;
    }

    const double allNegatives = negativesBelow;
    const double allPositives = static_cast<double>(cases.size()) - allNegatives;
    return orderedPairs / (allNegatives * allPositives);
}

/// Accuracy, balanced accuracy or F1. A case is called positive if its log-odds are above 0.
double scoreOfDecisions(RunMetric metric, Values truth, Values predicted) {
    std::array<std::array<double, 2>, 2> counts{}; // By truth, then by decision.
    for (std::size_t row = 0; row < truth.size(); ++row) {
        const auto isPositive = static_cast<std::size_t>(truth[row] > 0);
        const auto isCalledPositive = static_cast<std::size_t>(predicted[row] > 0);
        ++counts[isPositive][isCalledPositive];
    }
    const auto [trueNegatives, falsePositives] = counts[0];
    const auto [falseNegatives, truePositives] = counts[1];
    const double positives = truePositives + falseNegatives;
    const double negatives = trueNegatives + falsePositives;

    if (metric == RunMetric::F1) {
        if (truePositives == 0) {
            return 0;
        }
        return 2 * truePositives / (positives + truePositives + falsePositives);
    }
    // With only one class among the rows, balanced accuracy is the recall of that class, which is the accuracy.
    if (metric == RunMetric::BalancedAccuracy && positives > 0 && negatives > 0) {
        return (trueNegatives / negatives + truePositives / positives) / 2;
    }
    return (truePositives + trueNegatives) / (positives + negatives);
}

} // namespace

double scoreOfSquares(RunMetric metric, double errors, double deviations, double count) {
    if (metric == RunMetric::Mse) {
        return errors / count;
    }
    if (metric != RunMetric::R2) {
        return std::sqrt(errors / count);
    }
    if (deviations > 0) {
        return 1 - errors / deviations;
    }
    // For a constant target, scikit-learn's R² is 1 if the predictions are perfect and 0 otherwise.
    return errors == 0 ? 1 : 0;
}

double scoreOf(RunMetric metric, Values truth, Values predicted) {
    if (needsOnlySquaredError(metric)) {
        return scoreOfSquaredErrors(metric, truth, predicted);
    }
    switch (metric) {
    case RunMetric::Mae:
        return meanTerm(truth, predicted, absoluteError);
    case RunMetric::RocAuc:
        return areaUnderRoc(truth, predicted);
    case RunMetric::LogLoss:
        return meanTerm(truth, predicted, logLoss);
    case RunMetric::Brier:
        return meanTerm(truth, predicted, brierLoss);
    default:
        return scoreOfDecisions(metric, truth, predicted);
    }
}

} // namespace ncv
