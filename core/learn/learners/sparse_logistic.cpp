#include "core/base/text.h"
#include "core/learn/algebra/l1_quadratic.h"
#include "core/learn/algebra/matrix.h"
#include "core/learn/learners/built_in.h"
#include "core/learn/learners/fit.h"
#include "core/learn/learners/learner.h"
#include "core/learn/learners/log_loss.h"
#include "core/learn/learners/sample.h"
#include "core/learn/param_grid.h"
#include "core/study/metrics/metric.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace ncv::inline learn {
namespace {

/// Past this, a fit counts as not converged.
constexpr int mostProximalSteps = 200;
/// A fit has converged when no parameter's step is larger.
constexpr Tolerance proximalTolerance{1e-8, 1e-2};

/// Proximal Newton steps (Lee, Sun and Saunders 2014) on the weights that are not zero and those that should not be.
/// Each solve starts from the parameters of the last.
class SparseLogisticSolver {
public:
    explicit SparseLogisticSolver(LogLoss loss)
        : loss_(std::move(loss)), theta_(loss_.zeroParameters()), gradient_(loss_.gradientAt(theta_)) {}

    /// `penalty` is 1 / C.
    Fit solve(double penalty) {
        bool converged = false;
        for (int count = 0; count < mostProximalSteps && !converged; ++count) {
            const std::vector<Eigen::Index> working = workingSet(penalty);
            const Matrix step = stepOn(working, penalty);
            const bool isSmall = step.lpNorm<Eigen::Infinity>() <= proximalTolerance.of(nonzeroWeights());
            converged = !advance(step, penalty) || isSmall;
        }
        return {.weights = theta_.topRows(loss_.interceptRow() + 1), .converged = converged};
    }

private:
    bool isIntercept(Eigen::Index parameter) const { return parameter % theta_.rows() == loss_.interceptRow(); }

    Eigen::Index nonzeroWeights() const { return (theta_.topRows(loss_.interceptRow()).array() != 0).count(); }

    /// Indices into the parameters, column after column. Of the zeros that violate |gradient| <= penalty only the worst
    /// are added, since most would stay zero.
    std::vector<Eigen::Index> workingSet(double penalty) const {
        constexpr std::size_t alwaysAdded = 20;
        std::vector<Eigen::Index> working;
        std::vector<Eigen::Index> violators;
        for (Eigen::Index parameter = 0; parameter < theta_.size(); ++parameter) {
            if (isIntercept(parameter) || theta_(parameter) != 0) {
                working.push_back(parameter);
            } else if (std::abs(gradient_(parameter)) > penalty) {
                violators.push_back(parameter);
            }
        }
        std::ranges::stable_sort(violators, std::greater(),
                                 [&](Eigen::Index parameter) { return std::abs(gradient_(parameter)); });
        violators.resize(std::min(violators.size(), alwaysAdded + working.size()));
        append(working, violators);
        std::ranges::sort(working);
        return working;
    }

    std::ptrdiff_t countOfFirstClass(std::span<const Eigen::Index> parameters) const {
        return std::ranges::lower_bound(parameters, (parameters.front() / theta_.rows() + 1) * theta_.rows()) -
               parameters.begin();
    }

    /// Two parameters of one class have the curvature p (1 - p), and of two classes -p q.
    Matrix hessianOn(std::span<const Eigen::Index> working, const Matrix& ownFactors) const {
        constexpr double regularisation = 1e-9; // Adding the same to every class has no curvature.
        const auto probabilities = loss_.probabilities().array();
        const auto weights = loss_.caseWeights().array();
        Matrix hessian;
        if (countOfFirstClass(working) == std::ssize(working)) {
            hessian = loss_.productsOver(working, ownFactors);
        } else {
            hessian = -loss_.productsOver(working, probabilities.colwise() * weights.sqrt());
            for (Eigen::Index first = 0, count = 0; first < std::ssize(working); first += count) {
                count = countOfFirstClass(working.subspan(first));
                hessian.block(first, first, count, count) =
                    loss_.productsOver(working.subspan(first, count), ownFactors);
            }
        }
        hessian.diagonal().array() += regularisation * std::max(hessian.diagonal().mean(), regularisation);
        return hessian;
    }

    /// With many weights, the curvature between classes costs more than the steps that it saves. Each class is then
    /// solved alone.
    Matrix stepOn(std::span<const Eigen::Index> working, double penalty) const {
        const auto probabilities = loss_.probabilities().array();
        const Matrix ownFactors =
            ((probabilities * (1 - probabilities)).colwise() * loss_.caseWeights().array()).sqrt();
        const double tolerance = proximalTolerance.of(nonzeroWeights()) / 10;

        Matrix step = loss_.zeroParameters();
        while (!working.empty()) {
            const auto end =
                Tolerance::areMany(nonzeroWeights()) ? working.begin() + countOfFirstClass(working) : working.end();
            const std::vector<Eigen::Index> part(working.begin(), end);
            working = working.subspan(part.size());

            L1Quadratic problem{.gram = hessianOn(part, ownFactors), .w = theta_.reshaped()(part)};
            problem.c = problem.gram * problem.w - Vector(gradient_.reshaped()(part));
            problem.penalties = Vector::NullaryExpr(
                std::ssize(part), [&](Eigen::Index index) { return isIntercept(part[index]) ? 0 : penalty; });
            problem.solve({tolerance, proximalTolerance.coarse / 10});
            step.reshaped()(part) = problem.w - Vector(theta_.reshaped()(part));
        }
        if (step.cols() > 1) {
            step.row(loss_.interceptRow()).array() -= step.row(loss_.interceptRow()).mean();
        }
        return step;
    }

    /// Halves the step until the objective falls enough. False if the predicted fall is within rounding.
    bool advance(const Matrix& step, double penalty) {
        constexpr double sufficientDecrease = 1e-4;
        constexpr double rounding = 1e-13;
        constexpr int mostHalvings = 40;
        const auto penaltyOf = [&](const Matrix& theta) {
            return penalty * theta.topRows(loss_.interceptRow()).lpNorm<1>();
        };
        const double before = loss_.value() + penaltyOf(theta_);
        const double predictedChange =
            gradient_.cwiseProduct(step).sum() + penaltyOf(theta_ + step) - penaltyOf(theta_);

        double length = 1;
        for (int count = 0;; ++count, length /= 2) {
            gradient_ = loss_.gradientAt(theta_ + length * step);
            const double after = loss_.value() + penaltyOf(theta_ + length * step);
            if (after <= before * (1 + rounding) + sufficientDecrease * length * predictedChange ||
                count == mostHalvings) {
                break;
            }
        }
        theta_ += length * step;
        return -predictedChange > rounding * before;
    }

    LogLoss loss_;
    Matrix theta_;
    Matrix gradient_; ///< Of the loss alone, at `theta_`.
};

void fitSparseLogistic(const TrainingSet& training, std::span<const Candidate> candidates, const FitVisitor& visit) {
    SparseLogisticSolver solver{LogLoss(training)};
    const std::vector<std::vector<std::size_t>> paths = pathsAlong(candidates, "C");
    for (const std::size_t index : paths.front()) {
        visit(index, solver.solve(1 / candidates[index].at("C")));
    }
}

} // namespace

Learner sparseLogisticLearner() {
    return {.name = "logistic_l1",
            .problems = {ProblemType::Classification},
            .describe =
                [](const Outcome& outcome) {
                    return cat(outcome.classes() > 2 ? "multinomial " : "", "logistic regression with an L1 penalty");
                },
            .parameters =
                [](const DataScale&) {
                    return std::vector<Hyperparameter>{{.name = "C", .usual = {1e-3, 100, 11}, .isPenalty = true}};
                },
            .fit = fitSparseLogistic};
}

} // namespace ncv::inline learn
