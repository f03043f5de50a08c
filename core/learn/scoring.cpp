#include "core/learn/scoring.h"

#include <boost/sort/spreadsort/float_sort.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numeric>
#include <span>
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
        sum += term(truth[row], predicted[row]);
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
double lossOfProbability(double probability) {
    constexpr double epsilon = std::numeric_limits<double>::epsilon();
    return -std::log(std::clamp(probability, epsilon, 1 - epsilon));
}

double logLoss(double label, double logOdds) {
    return lossOfProbability(probabilityOf(label, logOdds));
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

/// The scores of the positive and of the negative rows, each in ascending order.
struct SortedScores {
    std::vector<double> positives;
    std::vector<double> negatives;

    /// `scores` has `width` for each row, of which `column` speaks for class `label`.
    SortedScores(Values truth, Values scores, std::size_t label, std::size_t width = 1, std::size_t column = 0) {
        for (std::size_t row = 0; row < truth.size(); ++row) {
            (truth[row] == static_cast<double>(label) ? positives : negatives)
                .push_back(scores[row * width + column] + 0.0); // Adding zero turns -0 into 0.
        }
        // Sorting is most of the cost of scoring, and this is about three times as quick as std::sort.
        boost::sort::spreadsort::float_sort(positives.begin(), positives.end());
        boost::sort::spreadsort::float_sort(negatives.begin(), negatives.end());
    }
};

/// The share of positive-negative pairs in the right order, a tie counting half.
double areaUnderRoc(const SortedScores& scores) {
    const std::vector<double>& negatives = scores.negatives;
    std::size_t below = 0;
    std::size_t notAbove = 0;
    std::size_t halfPairs = 0;
    for (const double positive : scores.positives) {
        while (below < negatives.size() && negatives[below] < positive) {
            ++below;
        }
        notAbove = std::max(notAbove, below);
        while (notAbove < negatives.size() && negatives[notAbove] == positive) {
            ++notAbove;
        }
        halfPairs += below + notAbove;
    }
    return static_cast<double>(halfPairs) / 2 / static_cast<double>(negatives.size() * scores.positives.size());
}

/// The mean, over the positive rows, of the precision when all that score as high are called positive.
double averagePrecision(const SortedScores& scores) {
    const auto atLeast = [](const std::vector<double>& sorted, double cut) {
        return static_cast<double>(sorted.end() - std::ranges::lower_bound(sorted, cut));
    };
    double sum = 0;
    for (const double cut : scores.positives) {
        const double found = atLeast(scores.positives, cut);
        sum += found / (found + atLeast(scores.negatives, cut));
    }
    return sum / static_cast<double>(scores.positives.size());
}

/// For each class: its rows, the rows that were taken for it, and those that are both.
struct ClassCounts {
    double actual = 0;
    double called = 0;
    double right = 0;

    double recall() const { return right / actual; }
    double precision() const { return called > 0 ? right / called : 0; }
    double f1() const { return right > 0 ? 2 * right / (actual + called) : 0; }
};

double matthewsCorrelation(const std::vector<ClassCounts>& classes, double rows) {
    double covariance = 0;
    double calledSpread = rows * rows;
    double actualSpread = rows * rows;
    for (const ClassCounts& counts : classes) {
        covariance += counts.right * rows - counts.actual * counts.called;
        calledSpread -= counts.called * counts.called;
        actualSpread -= counts.actual * counts.actual;
    }
    return calledSpread * actualSpread > 0 ? covariance / std::sqrt(calledSpread * actualSpread) : 0;
}

double scoreOfDecisions(RunMetric metric, Values truth, const Outputs& outputs) {
    std::vector<ClassCounts> classes(std::max<std::size_t>(outputs.width, 2));
    double right = 0;
    for (std::size_t row = 0; row < truth.size(); ++row) {
        const auto actual = static_cast<std::size_t>(truth[row]);
        const std::size_t called = outputs.predictedClass(row);
        ++classes[actual].actual;
        ++classes[called].called;
        classes[actual].right += actual == called ? 1 : 0;
        right += actual == called ? 1 : 0;
    }
    // A mean over classes leaves out those that do not occur.
    const auto meanOverClasses = [&](double (ClassCounts::*figure)() const, bool countsCalled) {
        double sum = 0;
        double count = 0;
        for (const ClassCounts& counts : classes) {
            if (counts.actual > 0 || (countsCalled && counts.called > 0)) {
                sum += (counts.*figure)();
                ++count;
            }
        }
        return sum / count;
    };

    switch (metric) {
    case RunMetric::BalancedAccuracy:
        return meanOverClasses(&ClassCounts::recall, false);
    case RunMetric::F1Macro:
        return meanOverClasses(&ClassCounts::f1, true);
    case RunMetric::Mcc:
        return matthewsCorrelation(classes, static_cast<double>(truth.size()));
    case RunMetric::F1:
        return classes[1].f1();
    case RunMetric::Precision:
        return classes[1].precision();
    case RunMetric::Recall:
        return classes[1].actual > 0 ? classes[1].recall() : 0;
    case RunMetric::Specificity:
        return classes[0].actual > 0 ? classes[0].recall() : 0;
    default:
        return right / static_cast<double>(truth.size());
    }
}

/// ROC AUC, as the mean of each class against the rest; log loss; or the Brier score, summed over the classes.
double scoreOfSeveralClasses(RunMetric metric, Values truth, const Outputs& outputs) {
    const std::vector<double> probabilities = outputs.probabilities();
    double sum = 0;
    if (metric == RunMetric::RocAuc) {
        for (std::size_t label = 0; label < outputs.width; ++label) {
            sum += areaUnderRoc(SortedScores(truth, probabilities, label, outputs.width, label));
        }
        return sum / static_cast<double>(outputs.width);
    }
    for (std::size_t row = 0; row < truth.size(); ++row) {
        const Values ofRow = Values(probabilities).subspan(row * outputs.width, outputs.width);
        const double ofTruth = ofRow[static_cast<std::size_t>(truth[row])];
        sum += metric == RunMetric::LogLoss
                   ? lossOfProbability(ofTruth)
                   : 1 - 2 * ofTruth + std::inner_product(ofRow.begin(), ofRow.end(), ofRow.begin(), 0.0);
    }
    return sum / static_cast<double>(truth.size());
}

} // namespace

std::size_t Outputs::predictedClass(std::size_t row) const {
    const Values scores = Values(values).subspan(row * width, width);
    return static_cast<std::size_t>(width == 1 ? scores[0] > 0 : std::ranges::max_element(scores) - scores.begin());
}

std::vector<double> Outputs::probabilities() const {
    std::vector<double> result = values;
    for (std::size_t row = 0; row < rows(); ++row) {
        const std::span<double> scores = std::span(result).subspan(row * width, width);
        if (width == 1) {
            scores[0] = probabilityOf(1, scores[0]);
            continue;
        }
        const double highest = std::ranges::max(scores);
        double sum = 0;
        for (double& score : scores) {
            score = std::exp(score - highest);
            sum += score;
        }
        for (double& score : scores) {
            score /= sum;
        }
    }
    return result;
}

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

double scoreOf(RunMetric metric, Values truth, const Outputs& outputs) {
    const Values predicted = outputs.values;
    if (metric == RunMetric::R2 && truth.size() == 1) {
        return std::numeric_limits<double>::quiet_NaN();
    }
    if (needsOnlySquaredError(metric)) {
        return scoreOfSquaredErrors(metric, truth, predicted);
    }
    if (outputs.width > 1 && needsProbabilities(metric, outputs.width)) {
        return scoreOfSeveralClasses(metric, truth, outputs);
    }

    switch (metric) {
    case RunMetric::Mae:
        return meanTerm(truth, predicted, absoluteError);
    case RunMetric::RocAuc:
        return areaUnderRoc(SortedScores(truth, predicted, 1));
    case RunMetric::AveragePrecision:
        return averagePrecision(SortedScores(truth, predicted, 1));
    case RunMetric::LogLoss:
        return meanTerm(truth, predicted, logLoss);
    case RunMetric::Brier:
        return meanTerm(truth, predicted, brierLoss);
    default:
        return scoreOfDecisions(metric, truth, outputs);
    }
}

} // namespace ncv
