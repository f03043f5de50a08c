#include "core/base/cancellation.h"
#include "core/learn/algebra/l1_quadratic.h"
#include "core/learn/algebra/matrix.h"
#include "core/learn/learners/built_in.h"
#include "core/learn/learners/fit.h"
#include "core/learn/learners/learner.h"
#include "core/learn/learners/sample.h"
#include "core/learn/param_grid.h"
#include "core/study/metrics/metric.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace ncv {
namespace {

// Notation: Z holds the scaled predictors of n rows, G = Z'Z / n is their Gram matrix, c = Z'y / n their
// correlations with the target, and w the weights. c - Gw holds their correlations with the residuals.

using Indices = std::vector<Eigen::Index>;

/// Past this, a fit counts as not converged.
constexpr int mostWorkingSets = 500;

/// Descent stops when no weight changes by more than this share of the target's SD.
constexpr double lassoTolerance = 1e-10;

/// Fits one penalty after another, each from the weights of the last. It solves on a working set of predictors, and
/// adds others only when they violate the optimality condition |c - Gw| <= alpha.
class LassoPath {
public:
    explicit LassoPath(const TrainingSet& training)
        : training_(training),
          n_(training.sample().size()),
          c_(training.correlations() / n_),
          residualCorrelations_(c_),
          w_(Vector::Zero(training.predictors())),
          tolerance_(lassoTolerance * std::sqrt(training.sample().squares[training.predictors()] / n_)) {
        if (!training.isWide()) {
            gram_ = training.gramMatrix() / n_;
        }
    }

    /// `alpha` is the penalty on |w|₁, and `ridge` that on |w|² / 2.
    Fit solve(double alpha, double ridge) {
        dropZeroWeights();
        addViolators(alpha);
        for (int round = 0; round < mostWorkingSets; ++round) {
            refuseIfCancelled();
            const bool converged = working_.empty() || solveWorkingSet(alpha, ridge);
            if (!addViolators(alpha)) {
                return Fit::linear(w_, training_.targetMean(), converged);
            }
        }
        return Fit::linear(w_, training_.targetMean(), false);
    }

private:
    void dropZeroWeights() {
        std::erase_if(working_, [&](Eigen::Index j) { return w_[j] == 0; });
    }

    /// The predictors outside the working set that violate the optimality condition, the worst first.
    Indices findViolators(double alpha) const {
        std::vector<bool> isWorking(w_.size());
        for (const Eigen::Index j : working_) {
            isWorking[j] = true;
        }

        Indices violators;
        for (Eigen::Index j = 0; j < w_.size(); ++j) {
            if (!isWorking[j] && std::abs(residualCorrelations_[j]) > alpha + tolerance_) {
                violators.push_back(j);
            }
        }
        std::ranges::sort(violators, {},
                          [&](Eigen::Index j) { return std::pair(-std::abs(residualCorrelations_[j]), j); });
        return violators;
    }

    /// Returns whether there were any.
    bool addViolators(double alpha) {
        Indices violators = findViolators(alpha);
        if (violators.empty()) {
            return false;
        }

        // With wide data each working set needs a Gram matrix of its own, so the set is kept small.
        if (training_.isWide()) {
            constexpr std::size_t alwaysAdded = 10;
            constexpr std::size_t rowsPerFurtherPredictor = 4;
            const std::size_t mostAdded = alwaysAdded + training_.sample().rows.size() / rowsPerFurtherPredictor;
            violators.resize(std::min(violators.size(), mostAdded));
            dropZeroWeights();
        }
        working_.insert(working_.end(), violators.begin(), violators.end());
        return true;
    }

    /// The columns of Z that are in the working set.
    Matrix workingColumns() const {
        const Sample& sample = training_.sample();
        return Matrix::NullaryExpr(training_.rows(), std::ssize(working_), [&](Eigen::Index row, Eigen::Index k) {
            const Eigen::Index j = working_[k];
            return (training_.data().row(sample.rows[row])[j] - sample.mean[j]) * training_.inverseScale()[j];
        });
    }

    /// Updates the weights and the residual correlations. Returns whether descent converged.
    bool solveWorkingSet(double alpha, double ridge) {
        L1Quadratic problem{
            .c = c_(working_), .w = w_(working_), .penalties = Vector::Constant(std::ssize(working_), alpha)};
        Matrix columns;
        if (training_.isWide()) {
            columns = workingColumns();
            problem.gram = Matrix(columns.transpose() * columns / n_);
        } else {
            problem.gram = gram_(working_, working_);
        }

        problem.gram.diagonal().array() += ridge;
        const bool converged = problem.solve(tolerance_);
        w_(working_) = problem.w;

        Vector gramTimesWeights;
        if (training_.isWide()) {
            gramTimesWeights = training_.combineRows(columns * problem.w) / n_;
        } else {
            gramTimesWeights = gram_ * w_;
        }
        residualCorrelations_ = c_ - gramTimesWeights;
        return converged;
    }

    const TrainingSet& training_;
    double n_;
    Vector c_;
    Vector residualCorrelations_; ///< c - Gw, for every predictor.
    Vector w_;
    double tolerance_;
    Matrix gram_; ///< Empty for wide data, where it would be too large.
    Indices working_;
};

/// A candidate without an l1_ratio is the lasso.
void fitElasticNet(const TrainingSet& training, std::span<const Candidate> candidates, const FitVisitor& visit) {
    for (const std::vector<std::size_t>& indices : pathsAlong(candidates, "alpha")) {
        // The strongest penalty comes first: its weights are nearest to the zeros that the path starts from.
        LassoPath path(training);
        for (const std::size_t index : indices | std::views::reverse) {
            const double alpha = candidates[index].at("alpha");
            const double ratio = candidates[index].contains("l1_ratio") ? candidates[index].at("l1_ratio") : 1;
            visit(index, path.solve(alpha * ratio, alpha * (1 - ratio)));
        }
    }
}

GridRange penaltiesTimes(double unit) {
    return {usualPenalties.from * unit, usualPenalties.to * unit, usualPenalties.steps};
}

/// The penalty on |w| is in the target's units, and the one on |w|² has none. So for a target of SD s, the first is s
/// times what it is for an SD of 1, and the second stays.
std::vector<Hyperparameter> elasticNetParameters(const DataScale& scale) {
    const double spread = scale.penaltyIsGiven ? 1 : scale.targetSpread;
    GridRange ratios{spread / 10, 9 * spread / 10, 3, Spacing::Linear};
    if (spread > 1) {
        ratios.from = (10 * spread - 9) / (10 * spread);
        ratios.to = (10 * spread - 1) / (10 * spread);
    }
    return {{.name = "alpha", .usual = penaltiesTimes(std::max(spread, 1.0)), .isPenalty = true},
            {.name = "l1_ratio", .usual = ratios, .most = 1, .takesZero = true}};
}

} // namespace

Learner lassoLearner() {
    return {.name = "lasso",
            .problems = {ProblemType::Regression},
            .describe = [](const Outcome&) -> std::string { return "linear regression with an L1 penalty"; },
            .parameters =
                [](const DataScale& scale) {
                    return std::vector<Hyperparameter>{
                        {.name = "alpha", .usual = penaltiesTimes(scale.targetSpread), .isPenalty = true}};
                },
            .fit = fitElasticNet,
            .usesCrossProducts = true};
}

Learner elasticNetLearner() {
    return {.name = "elastic_net",
            .problems = {ProblemType::Regression},
            .describe = [](const Outcome&) -> std::string { return "linear regression with an elastic-net penalty"; },
            .parameters = elasticNetParameters,
            .fit = fitElasticNet,
            .usesCrossProducts = true};
}

} // namespace ncv
