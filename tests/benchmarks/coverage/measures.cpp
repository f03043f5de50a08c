#include "tests/benchmarks/coverage/measures.h"

#include "core/base/moments.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <string_view>
#include <vector>

namespace ncv::simulation {
namespace {

/// In rows, or in shares of a population.
struct Confusion {
    double truePositives = 0;
    double falseNegatives = 0;
    double trueNegatives = 0;
    double falsePositives = 0;

    double errors() const { return falseNegatives + falsePositives; }
    double accuracy() const { return (truePositives + trueNegatives) / (truePositives + trueNegatives + errors()); }
    std::optional<double> f1() const {
        if (truePositives + falseNegatives == 0) {
            return std::nullopt;
        }
        return 2 * truePositives / (2 * truePositives + errors());
    }
};

Confusion confusionOf(std::span<const double> truths, std::span<const double> predictions) {
    Confusion confusion;
    for (std::size_t row = 0; row < truths.size(); ++row) {
        const double called = predictions[row] > classThreshold ? 1 : 0;
        confusion.truePositives += truths[row] * called;
        confusion.falseNegatives += truths[row] * (1 - called);
        confusion.trueNegatives += (1 - truths[row]) * (1 - called);
        confusion.falsePositives += (1 - truths[row]) * called;
    }
    return confusion;
}

Confusion confusionOf(const Performance& performance, const Population& population) {
    const double positives = population.positiveShare;
    const double negatives = 1 - positives;
    return {.truePositives = positives * performance.sensitivity.value(),
            .falseNegatives = positives * (1 - performance.sensitivity.value()),
            .trueNegatives = negatives * performance.specificity.value(),
            .falsePositives = negatives * (1 - performance.specificity.value())};
}

double meanSquaredError(std::span<const double> truths, std::span<const double> predictions) {
    double sum = 0;
    for (std::size_t row = 0; row < truths.size(); ++row) {
        const double error = truths[row] - predictions[row];
        sum += error * error;
    }
    return sum / static_cast<double>(truths.size());
}

/// The predictions must have no ties.
std::optional<double> areaUnderCurve(std::span<const double> truths, std::span<const double> predictions) {
    std::vector<double> positives;
    std::vector<double> negatives;
    for (std::size_t row = 0; row < truths.size(); ++row) {
        (truths[row] == 1 ? positives : negatives).push_back(predictions[row]);
    }
    if (positives.empty() || negatives.empty()) {
        return std::nullopt;
    }

    std::ranges::sort(positives);
    std::ptrdiff_t pairsInOrder = 0;
    for (const double negative : negatives) {
        pairsInOrder += positives.end() - std::ranges::upper_bound(positives, negative);
    }
    return static_cast<double>(pairsInOrder) / static_cast<double>(positives.size() * negatives.size());
}

} // namespace

std::string nameOf(Measure measure) {
    constexpr std::array<std::string_view, 6> names{"MSE", "RMSE", "R2", "accuracy", "AUC", "F1"};
    return std::string(names.at(static_cast<std::size_t>(measure)));
}

std::optional<double> scoreOf(Measure measure, std::span<const double> truths, std::span<const double> predictions) {
    switch (measure) {
    case Measure::Mse:
        return meanSquaredError(truths, predictions);
    case Measure::Rmse:
        return std::sqrt(meanSquaredError(truths, predictions));
    case Measure::R2: {
        const double variance = squaredDeviations(truths) / static_cast<double>(truths.size());
        return 1 - meanSquaredError(truths, predictions) / variance;
    }
    case Measure::Accuracy:
        return confusionOf(truths, predictions).accuracy();
    case Measure::Auc:
        return areaUnderCurve(truths, predictions);
    case Measure::F1:
        break;
    }
    return confusionOf(truths, predictions).f1();
}

double trueScoreOf(Measure measure, const Performance& performance, const Population& population) {
    switch (measure) {
    case Measure::Mse:
        return performance.mse.value();
    case Measure::Rmse:
        return std::sqrt(performance.mse.value());
    case Measure::R2:
        return 1 - performance.mse.value() / population.variance();
    case Measure::Accuracy:
        return confusionOf(performance, population).accuracy();
    case Measure::Auc:
        return performance.auc.value();
    case Measure::F1:
        break;
    }
    return confusionOf(performance, population).f1().value();
}

} // namespace ncv::simulation
