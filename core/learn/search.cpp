#include "core/learn/search.h"

#include "core/base/cancellation.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/learn/learners/learners.h"
#include "core/learn/learners/sample.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <utility>

namespace ncv {
namespace {

/// Squared errors that come to less than this share of the terms they were summed from have lost too many digits.
constexpr double smallestReliableErrorShare = 1e-6;

Fit baselineFit(const TrainingSet& training) {
    return {.weights = Vector::Zero(training.predictors()),
            .intercept = baselinePrediction(training.data(), training.targetMean())};
}

/// Visits a fit for each value of the grid, or a single fit if the learner tunes nothing.
void fitPath(Learner learner, const TrainingSet& training, Penalties grid, const FitVisitor& visit) {
    switch (learner) {
    case Learner::Ridge:
        fitRidge(training, grid, visit);
        break;
    case Learner::Lasso:
        fitLasso(training, grid, visit);
        break;
    case Learner::Ols:
        fitRidge(training, std::array{0.0}, visit);
        break;
    case Learner::Logistic:
        fitLogistic(training, grid, visit);
        break;
    case Learner::Baseline:
        visit(0, baselineFit(training));
        break;
    }
}

/// The fit's weights for the predictors in their own units.
Vector slopesOf(const Fit& fit, const TrainingSet& training) {
    return fit.weights.cwiseProduct(training.inverseScale());
}

/// The sum of the fit's squared errors on `sample`, from its products and without visiting its rows. Absent for a
/// near-perfect fit, where nearly all digits cancel.
std::optional<double> squaredErrorsFromProducts(const Sample& sample, const TrainingSet& training, const Fit& fit) {
    const Eigen::Index p = training.predictors();
    const Vector slopes = slopesOf(fit, training);
    const auto centre = training.sample().mean.head(p);

    // An error is the mean error plus the row's deviations, the target's last, times these coefficients.
    Vector coefficients(p + 1);
    coefficients << -slopes, 1;
    const double meanError = sample.mean[p] - fit.intercept - slopes.dot(sample.mean.head(p) - centre);
    const double errors = coefficients.dot(sample.products * coefficients) + sample.size() * meanError * meanError;

    if (errors > smallestReliableErrorShare * coefficients.cwiseAbs2().dot(sample.squares)) {
        return errors;
    }
    return std::nullopt;
}

/// The score on `sample` of a fit to `training`.
double scoreOn(const Sample& sample, const TrainingSet& training, const Fit& fit, RunMetric metric) {
    const Eigen::Index p = training.predictors();
    if (needsOnlySquaredError(metric) && sample.hasProducts()) {
        if (const auto errors = squaredErrorsFromProducts(sample, training, fit)) {
            return scoreOfSquares(metric, *errors, sample.squares[p], sample.size());
        }
    }

    const Vector slopes = slopesOf(fit, training);
    const auto centre = training.sample().mean.head(p);
    std::vector<double> truth;
    std::vector<double> predicted;
    for (const std::uint32_t row : sample.rows) {
        truth.push_back(training.data().y[row]);
        predicted.push_back(fit.intercept + slopes.dot(rowOf(training.data(), row) - centre));
    }
    return scoreOf(metric, truth, predicted);
}

/// For a refusal: class "yes" has 3 rows.
std::string rarerClassText(const EncodedData& data) {
    const auto positives = static_cast<std::size_t>(std::ranges::count(data.y, 1.0));
    const std::size_t negatives = data.rows() - positives;
    const std::string& label = positives < negatives ? data.classes[1] : data.classes[0];

    std::string text = cat("class ", inQuotes(label), " has ", counted(std::min(positives, negatives), "row"));
    if (!data.groups.empty()) {
        text += ", in too few groups";
    }
    return text;
}

/// Refuses a split on which no model can be fitted, or the metric is not defined. `level` is "outer" or "inner".
void checkSplit(const EncodedData& data, RunMetric metric, const RowSet& training, const RowSet& test,
                std::string_view level) {

    if (!data.classes.empty() && !hasBothClasses(data, training)) {
        throw Refusal("too_few_rows",
                      cat("The training rows of an ", level, " fold hold only one class: ", rarerClassText(data), "."),
                      {"More of them are needed."});
    }
    if (metric == RunMetric::RocAuc && !test.empty() && !hasBothClasses(data, test)) {
        throw Refusal("too_few_rows",
                      cat("An ", level, " fold holds only one class, so it has no ROC AUC: ", rarerClassText(data),
                          ", too few for one in every fold."),
                      {"Use fewer outer and inner folds, or the metric brier."});
    }
    if (metric == RunMetric::R2 && test.size() == 1) {
        throw Refusal("too_few_rows",
                      cat("An ", level, " fold holds a single row, so it has no R²: there are too few rows."),
                      {"Use fewer folds, or the metric mse."});
    }
}

/// The grid search of every learner on one training set, followed by the refit on all of it.
class Searcher {
public:
    Searcher(const EncodedData& data, const Recipe& recipe, const RowSet& rows, const std::function<void()>& onFit)
        : data_(data), recipe_(recipe), onFit_(onFit), results_(recipe.learners.size()) {
        const bool isWide = data.predictors.size() >= rows.size();
        const Products products = isWide ? Products::Omitted : Products::Computed;
        for (RowSet& fold : innerFoldsOf(rows)) {
            innerFolds_.push_back(sampleOf(data, std::move(fold), products));
        }
    }

    std::vector<SearchResult> run(const RowSet& testRows) {
        const Sample whole = unionOfFolds();
        checkSplit(data_, recipe_.metric, whole.rows, testRows, "outer");

        if (innerFolds_.size() > 1) {
            for (std::size_t heldOut = 0; heldOut < innerFolds_.size(); ++heldOut) {
                addInnerScores(heldOut);
            }
        }

        const Sample test = testSampleOf(testRows);
        const TrainingSet training(data_, whole);
        for (std::size_t index = 0; index < results_.size(); ++index) {
            chooseCandidate(results_[index]);
            refit(recipe_.learners[index], training, test, results_[index]);
        }
        return std::move(results_);
    }

private:
    /// If no learner is tuned, the rows stay together as a single fold.
    std::vector<RowSet> innerFoldsOf(const RowSet& rows) const {
        if (std::ranges::none_of(recipe_.learners, isTuned)) {
            return {rows};
        }
        std::mt19937 random(recipe_.innerSeed);
        return makeFolds(data_, rows, recipe_.innerFolds, random, "inner");
    }

    Sample testSampleOf(const RowSet& rows) const {
        if (rows.empty()) {
            return {};
        }
        // Products pay off only if they can give the score, and are smaller than the rows that they stand for.
        const bool productsPayOff = innerFolds_.front().hasProducts() && needsOnlySquaredError(recipe_.metric) &&
                                    rows.size() > data_.predictors.size();
        return sampleOf(data_, rows, productsPayOff ? Products::Computed : Products::Omitted);
    }

    /// All inner folds as one sample, but for the one that is held out.
    Sample unionOfFolds(std::optional<std::size_t> heldOut = std::nullopt) const {
        std::optional<Sample> joined;
        for (std::size_t fold = 0; fold < innerFolds_.size(); ++fold) {
            refuseIfCancelled();
            if (fold == heldOut) {
                continue;
            }
            if (joined) {
                joined = unionOf(*joined, innerFolds_[fold]);
            } else {
                joined = innerFolds_[fold];
            }
        }
        return std::move(*joined);
    }

    void recordFit(const Fit& fit, SearchResult& result) const {
        if (!fit.converged) {
            ++result.unconverged;
        }
        onFit_();
    }

    /// Fits every candidate without one inner fold, and adds its score on that fold to its sum.
    void addInnerScores(std::size_t heldOut) {
        const Sample& validation = innerFolds_[heldOut];
        const Sample sample = unionOfFolds(heldOut);
        checkSplit(data_, recipe_.metric, sample.rows, validation.rows, "inner");

        const TrainingSet training(data_, sample);
        for (std::size_t index = 0; index < results_.size(); ++index) {
            const Learner learner = recipe_.learners[index];
            if (!isTuned(learner)) {
                continue;
            }
            SearchResult& result = results_[index];
            result.innerScores.resize(recipe_.grid.size());
            fitPath(learner, training, recipe_.grid, [&](std::size_t candidate, const Fit& fit) {
                result.innerScores[candidate] += scoreOn(validation, training, fit, recipe_.metric);
                recordFit(fit, result);
            });
        }
    }

    /// Turns the sums of inner scores into means, and picks the best.
    void chooseCandidate(SearchResult& result) const {
        for (double& score : result.innerScores) {
            score /= static_cast<double>(innerFolds_.size());
        }
        result.chosen = bestIndex(result.innerScores, recipe_.direction);
    }

    /// Fits every candidate, not only the chosen one, since the non-nested score needs the test scores of all.
    void refit(Learner learner, const TrainingSet& training, const Sample& test, SearchResult& result) const {
        const bool hasTestRows = !test.rows.empty();
        if (hasTestRows) {
            const std::size_t candidates = std::max<std::size_t>(result.innerScores.size(), 1);
            result.testScores.resize(candidates);
        }

        fitPath(learner, training, recipe_.grid, [&](std::size_t candidate, const Fit& fit) {
            if (hasTestRows) {
                result.testScores[candidate] = scoreOn(test, training, fit, recipe_.metric);
            }
            if (candidate == result.chosen) {
                keepChosenFit(fit, training, result);
            }
            recordFit(fit, result);
        });
    }

    void keepChosenFit(const Fit& fit, const TrainingSet& training, SearchResult& result) const {
        const Vector slopes = slopesOf(fit, training);
        result.trainScore = scoreOn(training.sample(), training, fit, recipe_.metric);
        result.intercept = fit.intercept - slopes.dot(training.sample().mean.head(slopes.size()));
        result.coefficients.assign(slopes.begin(), slopes.end());
    }

    const EncodedData& data_;
    const Recipe& recipe_;
    const std::function<void()>& onFit_;
    std::vector<Sample> innerFolds_;
    std::vector<SearchResult> results_; ///< One for each learner of the recipe.
};

} // namespace

double baselinePrediction(const EncodedData& data, double targetMean) {
    return data.classes.empty() ? targetMean : std::log(targetMean / (1 - targetMean));
}

std::size_t bestIndex(const std::vector<double>& scores, Direction direction) {
    if (direction == Direction::Higher) {
        return static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin());
    }
    return static_cast<std::size_t>(std::ranges::min_element(scores) - scores.begin());
}

std::vector<SearchResult> search(const EncodedData& data, const Recipe& recipe, const RowSet& training,
                                 const RowSet& test, const std::function<void()>& onFit) {
    return Searcher(data, recipe, training, onFit).run(test);
}

} // namespace ncv
