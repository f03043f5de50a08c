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

void fitPath(Learner learner, const TrainingSet& training, Penalties grid, const FitVisitor& visit) {
    const double mean = training.targetMean();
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
        visit(0, {Vector::Zero(training.predictors()),
                  training.data().classes.empty() ? mean : std::log(mean / (1 - mean))});
        break;
    }
}

double scoreOn(const Sample& sample, const TrainingSet& training, const Fit& fit, RunMetric metric) {
    const Eigen::Index p = training.predictors();
    const Vector slopes = fit.weights.cwiseProduct(training.inverseScale());
    const auto centre = training.sample().mean.head(p);
    if (needsOnlySquaredError(metric) && sample.products.size() > 0) {
        Vector contrast(p + 1);
        contrast << -slopes, 1;
        const double bias = sample.mean[p] - fit.intercept - slopes.dot(sample.mean.head(p) - centre);
        const double errors = contrast.dot(sample.products * contrast) + sample.size() * bias * bias;
        // A near-perfect fit leaves only the digits that cancelled, so its errors are taken row by row.
        if (errors > 1e-6 * contrast.cwiseAbs2().dot(sample.squares)) {
            return scoreOfSquares(metric, errors, sample.squares[p], sample.size());
        }
    }
    std::vector<double> truth;
    std::vector<double> predicted;
    for (const std::uint32_t row : sample.rows) {
        truth.push_back(training.data().y[row]);
        predicted.push_back(fit.intercept + slopes.dot(rowOf(training.data(), row) - centre));
    }
    return scoreOf(metric, truth, predicted);
}

std::string rarerClass(const EncodedData& data) {
    const auto positives = static_cast<std::size_t>(std::ranges::count(data.y, 1.0));
    const bool positiveIsRarer = 2 * positives < data.rows();
    return cat("class ", inQuotes(data.classes[positiveIsRarer ? 1 : 0]), " has ",
               counted(positiveIsRarer ? positives : data.rows() - positives, "row"),
               data.groups.empty() ? "" : ", in too few groups");
}

void checkSplit(const EncodedData& data, RunMetric metric, const RowSet& training, const RowSet& test,
                std::string_view level) {

    if (!data.classes.empty() && !hasBothClasses(data, training)) {
        throw Refusal("too_few_rows",
                      cat("The training rows of an ", level, " fold hold only one class: ", rarerClass(data), "."),
                      {"More of them are needed."});
    }
    if (metric == RunMetric::RocAuc && !test.empty() && !hasBothClasses(data, test)) {
        throw Refusal("too_few_rows",
                      cat("An ", level, " fold holds only one class, so it has no ROC AUC: ", rarerClass(data),
                          ", too few for one in every fold."),
                      {"Use fewer outer and inner folds, or the metric brier."});
    }
    if (metric == RunMetric::R2 && test.size() == 1) {
        throw Refusal("too_few_rows",
                      cat("An ", level, " fold holds a single row, so it has no R²: there are too few rows."),
                      {"Use fewer folds, or the metric mse."});
    }
}

class Searcher {
public:
    Searcher(const EncodedData& data, const Recipe& recipe, const RowSet& rows, const std::function<void()>& onFit)
        : data_(data), recipe_(recipe), onFit_(onFit), results_(recipe.learners.size()) {
        const bool tunes = std::ranges::any_of(recipe.learners, isTuned);
        withProducts_ = data.predictors.size() < rows.size();
        std::mt19937 random(recipe.innerSeed);
        for (RowSet& part :
             tunes ? makeFolds(data, rows, recipe.innerFolds, random, "inner") : std::vector<RowSet>{rows}) {
            parts_.push_back(sampleOf(data, std::move(part), withProducts_));
        }
    }

    std::vector<SearchResult> run(const RowSet& testRows) {
        const Sample whole = unionWithout(parts_.size());
        checkSplit(data_, recipe_.metric, whole.rows, testRows, "outer");
        for (std::size_t heldOut = 0; parts_.size() > 1 && heldOut < parts_.size(); ++heldOut) {
            scoreCandidates(heldOut);
        }
        const bool cheaperByProducts =
            withProducts_ && needsOnlySquaredError(recipe_.metric) && testRows.size() > data_.predictors.size();
        const Sample test = testRows.empty() ? Sample() : sampleOf(data_, testRows, cheaperByProducts);
        const TrainingSet training(data_, whole);
        for (std::size_t index = 0; index < results_.size(); ++index) {
            refit(recipe_.learners[index], training, test, results_[index]);
        }
        return std::move(results_);
    }

private:
    Sample unionWithout(std::size_t heldOut) const {
        std::optional<Sample> all;
        for (std::size_t part = 0; part < parts_.size(); ++part) {
            refuseIfCancelled();
            if (part != heldOut) {
                all = all ? unionOf(*all, parts_[part]) : parts_[part];
            }
        }
        return std::move(*all);
    }

    void count(const Fit& fit, SearchResult& result) const {
        result.unconverged += fit.converged ? 0 : 1;
        onFit_();
    }

    void scoreCandidates(std::size_t heldOut) {
        const Sample sample = unionWithout(heldOut);
        checkSplit(data_, recipe_.metric, sample.rows, parts_[heldOut].rows, "inner");
        const TrainingSet training(data_, sample);
        for (std::size_t index = 0; index < results_.size(); ++index) {
            if (SearchResult& result = results_[index]; isTuned(recipe_.learners[index])) {
                result.innerScores.resize(recipe_.grid.size());
                fitPath(recipe_.learners[index], training, recipe_.grid, [&](std::size_t candidate, const Fit& fit) {
                    result.innerScores[candidate] += scoreOn(parts_[heldOut], training, fit, recipe_.metric);
                    count(fit, result);
                });
            }
        }
    }

    void refit(Learner learner, const TrainingSet& training, const Sample& test, SearchResult& result) const {
        std::ranges::for_each(result.innerScores, [&](double& sum) { sum /= static_cast<double>(parts_.size()); });
        result.chosen = bestIndex(result.innerScores, recipe_.direction);
        result.testScores.resize(test.rows.empty() ? 0 : std::max<std::size_t>(result.innerScores.size(), 1));
        fitPath(learner, training, recipe_.grid, [&](std::size_t candidate, const Fit& fit) {
            if (!test.rows.empty()) {
                result.testScores[candidate] = scoreOn(test, training, fit, recipe_.metric);
            }
            if (candidate == result.chosen) {
                const Vector slopes = fit.weights.cwiseProduct(training.inverseScale());
                result.trainScore = scoreOn(training.sample(), training, fit, recipe_.metric);
                result.intercept = fit.intercept - slopes.dot(training.sample().mean.head(slopes.size()));
                result.coefficients.assign(slopes.begin(), slopes.end());
            }
            count(fit, result);
        });
    }

    const EncodedData& data_;
    const Recipe& recipe_;
    const std::function<void()>& onFit_;
    bool withProducts_ = false;
    std::vector<Sample> parts_; ///< The inner folds.
    std::vector<SearchResult> results_;
};

} // namespace

std::size_t bestIndex(const std::vector<double>& scores, Direction direction) {
    return static_cast<std::size_t>(
        (direction == Direction::Higher ? std::ranges::max_element(scores) : std::ranges::min_element(scores)) -
        scores.begin());
}

std::vector<SearchResult> search(const EncodedData& data, const Recipe& recipe, const RowSet& training,
                                 const RowSet& test, const std::function<void()>& onFit) {
    return Searcher(data, recipe, training, onFit).run(test);
}

} // namespace ncv
