#include "core/learn/scoring.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

namespace ncv {
namespace {

using Values = std::span<const double>;

template <typename Term>
double meanTerm(Values truth, Values predicted, Term term) {
    return std::inner_product(truth.begin(), truth.end(), predicted.begin(), 0.0, std::plus(), term) /
           static_cast<double>(truth.size());
}

/// The share of positive-negative pairs in the right order, a tie counting half.
double areaUnderRoc(Values truth, Values predicted) {
    std::vector<std::pair<double, double>> cases;
    std::ranges::transform(predicted, truth, std::back_inserter(cases),
                           [](double score, double label) { return std::pair(score, label); });
    std::ranges::sort(cases);
    double negativesBelow = 0;
    double ordered = 0;
    for (std::size_t first = 0, end = 0; first < cases.size(); first = end) {
        double positives = 0;
        for (; end < cases.size() && (end == first || cases[end].first == cases[first].first); ++end) {
            positives += cases[end].second;
        }
        const double negatives = static_cast<double>(end - first) - positives;
        ordered += positives * (negativesBelow + negatives / 2);
        negativesBelow += negatives;
    }
    return ordered / (negativesBelow * (static_cast<double>(cases.size()) - negativesBelow));
}

double scoreOfDecisions(RunMetric metric, Values truth, Values predicted) {
    std::array<std::array<double, 2>, 2> counts{}; // By truth, then by decision.
    for (std::size_t index = 0; index < truth.size(); ++index) {
        ++counts[truth[index] > 0 ? 1 : 0][predicted[index] > 0 ? 1 : 0];
    }
    const auto [trueNegatives, falsePositives] = counts[0];
    const auto [falseNegatives, truePositives] = counts[1];
    const double positives = truePositives + falseNegatives;
    const double negatives = trueNegatives + falsePositives;
    if (metric == RunMetric::F1) {
        return truePositives == 0 ? 0 : 2 * truePositives / (positives + truePositives + falsePositives);
    }
    if (metric == RunMetric::BalancedAccuracy && positives > 0 && negatives > 0) {
        return (trueNegatives / negatives + truePositives / positives) / 2;
    }
    return (truePositives + trueNegatives) / (positives + negatives);
}

double probabilityOf(double label, double logOdds) {
    return 1 / (1 + std::exp(label > 0 ? -logOdds : logOdds));
}

} // namespace

double scoreOfSquares(RunMetric metric, double errors, double deviations, double count) {
    if (metric != RunMetric::R2) {
        return metric == RunMetric::Mse ? errors / count : std::sqrt(errors / count);
    }
    return deviations > 0 ? 1 - errors / deviations : static_cast<double>(errors == 0);
}

double scoreOf(RunMetric metric, Values truth, Values predicted) {
    const auto count = static_cast<double>(truth.size());
    constexpr double epsilon = std::numeric_limits<double>::epsilon();
    if (needsOnlySquaredError(metric)) {
        const double mean = truth.front() + meanTerm(truth, truth, [&](double y, double) { return y - truth.front(); });
        return scoreOfSquares(
            metric, count * meanTerm(truth, predicted, [](double y, double f) { return (y - f) * (y - f); }),
            count * meanTerm(truth, truth, [&](double y, double) { return (y - mean) * (y - mean); }), count);
    }
    switch (metric) {
    case RunMetric::Mae:
        return meanTerm(truth, predicted, [](double y, double f) { return std::abs(y - f); });
    case RunMetric::RocAuc:
        return areaUnderRoc(truth, predicted);
    case RunMetric::LogLoss:
        return meanTerm(truth, predicted, [&](double y, double f) {
            return -std::log(std::clamp(probabilityOf(y, f), epsilon, 1 - epsilon));
        });
    case RunMetric::Brier:
        return meanTerm(truth, predicted, [](double y, double f) { return std::pow(probabilityOf(1 - y, f), 2); });
    default:
        return scoreOfDecisions(metric, truth, predicted);
    }
}

} // namespace ncv
