#include "core/base/cancellation.h"
#include "core/base/ranges.h"
#include "core/learn/algebra/kernels.h"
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
#include <ranges>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace ncv::inline learn {
namespace {

// Notation: Z holds the scaled predictors of n rows, G = Z'Z / n is their Gram matrix, c = Z'y / n their
// correlations with the target, and w the weights. c - Gw holds their correlations with the residuals.

using Indices = std::vector<Eigen::Index>;

/// Past this, a fit counts as not converged.
constexpr int mostWorkingSets = 500;

/// Descent stops when no weight changes by more than this share of the target's SD. The coarse one is glmnet's.
constexpr Tolerance lassoTolerance{1e-10, 3e-4};

/// Fits one penalty after another, each from the weights of the last. Unless the data are very wide, it solves on all
/// predictors. Otherwise it keeps a working set, and adds others only when they violate the optimality condition
/// |c - Gw| <= alpha.
class LassoPath {
public:
    explicit LassoPath(const TrainingSet& training)
        : training_(training), n_(training.sample().size()), c_(training.correlations() / n_) {
        const double sd = std::sqrt(training.sample().squares[training.predictors()] / n_);
        tolerance_ = {lassoTolerance.fine * sd, lassoTolerance.coarse * sd};
        restart();
        if (!isVeryWide()) {
            workOn(indexList<Eigen::Index>(c_.size()));
        }
    }

    void restart() {
        w_.setZero(c_.size());
        residualCorrelations_ = c_;
    }

    /// `alpha` is the penalty on |w|₁, and `ridge` that on |w|² / 2.
    Fit solve(double alpha, double ridge) {
        for (int round = 0; round < mostWorkingSets; ++round) {
            if (const bool hasGrown = isVeryWide() && addViolators(alpha); !hasGrown && round > 0) {
                return Fit::linear(w_, training_.targetMean(), converged_);
            }
            solveWorkingSet(alpha, ridge);
        }
        return Fit::linear(w_, training_.targetMean(), false);
    }

private:
    /// The weights are then mostly zero, and all of G would cost more than it saves.
    bool isVeryWide() const { return training_.predictors() > 3 * training_.rows(); }

    /// Adds the worst, and drops those that are zero and far from violating. Returns whether there were any.
    bool addViolators(double alpha) {
        const double margin = tolerance_.of((w_.array() != 0).count());
        std::vector<bool> isWorking(w_.size());
        Indices next;
        for (const Eigen::Index j : working_) {
            isWorking[j] = true;
            if (w_[j] != 0 || std::abs(residualCorrelations_[j]) > alpha / 2) {
                next.push_back(j);
            }
        }

        // Those that nearly violate are taken along, since they soon may.
        constexpr double nearly = 0.9;
        Indices others;
        for (Eigen::Index j = 0; j < w_.size(); ++j) {
            if (!isWorking[j] && std::abs(residualCorrelations_[j]) > nearly * alpha) {
                others.push_back(j);
            }
        }
        std::ranges::sort(others, {},
                          [&](Eigen::Index j) { return std::pair(-std::abs(residualCorrelations_[j]), j); });
        if (others.empty() || std::abs(residualCorrelations_[others.front()]) <= alpha + margin) {
            return false;
        }
        constexpr std::size_t alwaysAdded = 10;
        others.resize(std::min(others.size(), alwaysAdded + training_.sample().rows.size() / 2));
        append(next, others);
        workOn(std::move(next));
        return true;
    }

    void writeWorkingValues(std::size_t row, double* values) const {
        const Sample& sample = training_.sample();
        const auto own = training_.data().row(sample.rows[row]);
        for (const Eigen::Index j : working_) {
            *values++ = (own[j] - sample.mean[j]) * training_.inverseScale()[j];
        }
    }

    void workOn(Indices predictors) {
        working_ = std::move(predictors);
        if (training_.isWide()) {
            problem_.gram.resize(std::ssize(working_), std::ssize(working_));
            crossProducts(
                training_.rows(), working_.size(),
                [&](std::size_t row, double* values) { writeWorkingValues(row, values); }, problem_.gram.data());
        } else {
            problem_.gram = training_.gramMatrix();
        }
        problem_.gram /= n_;
        problem_.c = c_(working_);
        squares_ = problem_.gram.diagonal();
    }

    void solveWorkingSet(double alpha, double ridge) {
        problem_.gram.diagonal() = squares_.array() + ridge;
        problem_.w = w_(working_);
        problem_.penalties.setConstant(std::ssize(working_), alpha);
        converged_ = problem_.solve(tolerance_);
        w_(working_) = problem_.w;

        if (isVeryWide()) {
            Vector values(working_.size());
            const Vector fitted = Vector::NullaryExpr(training_.rows(), [&](Eigen::Index row) {
                writeWorkingValues(row, values.data());
                return values.dot(problem_.w);
            });
            residualCorrelations_ = c_ - training_.combineRows(fitted) / n_;
        }
    }

    const TrainingSet& training_;
    double n_;
    Vector c_;
    Tolerance tolerance_;
    Vector w_;
    Vector residualCorrelations_; ///< c - Gw. Kept up for very wide data only.
    Indices working_;
    L1Quadratic problem_; ///< On the working set.
    Vector squares_;      ///< The diagonal of its G, without the penalty.
    bool converged_ = true;
};

/// A candidate without an l1_ratio is the lasso.
void fitElasticNet(const TrainingSet& training, std::span<const Candidate> candidates, const FitVisitor& visit) {
    LassoPath path(training);
    for (const std::vector<std::size_t>& indices : pathsAlong(candidates, "alpha")) {
        // The strongest penalty comes first: its weights are nearest to the zeros that the path starts from.
        path.restart();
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

} // namespace ncv::inline learn
