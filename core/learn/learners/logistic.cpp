#include "core/base/text.h"
#include "core/learn/algebra/cholesky.h"
#include "core/learn/algebra/kernels.h"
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
#include <deque>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace ncv::inline learn {
namespace {

/// Past this, a fit counts as not converged.
constexpr int mostQuasiNewtonSteps = 1000;

/// A fit has converged when a step is no more than this share of the largest parameter.
constexpr double stepTolerance = 1e-7;
/// A large training set is solved less finely, and from cases in single precision. Both errors are far below the
/// sampling error of its weights.
constexpr double stepToleranceIfLarge = 1e-3;
constexpr Eigen::Index leastValuesIfLarge = 400'000;

/// Stands in for the largest parameter when all are near zero.
constexpr double smallestParameterScale = 1e-3;

/// This share of the Hessian's mean diagonal is added to the diagonal, so that rounding leaves it positive definite.
constexpr double hessianRegularisation = 1e-13;

constexpr std::size_t rememberedSteps = 12;
constexpr int mostShortenings = 30;

double dotOf(const Matrix& a, const Matrix& b) {
    return a.cwiseProduct(b).sum();
}

/// L-BFGS (Nocedal and Wright 2006, algorithm 7.4), started from the factor of an earlier Hessian. That is computed
/// anew only once the steps since the last have cost as much as it does. Each solve goes on from the last one's
/// parameters, steps and factor, so a penalty that changes little takes a single pass over the cases, or none.
class LogisticSolver {
public:
    LogisticSolver(LogLoss loss, double tolerance)
        : loss_(std::move(loss)),
          tolerance_(tolerance),
          theta_(loss_.zeroParameters()),
          gradient_(loss_.gradientAt(theta_)) {
        // In passes over the cases: the products of their values, and the factor.
        const auto width = static_cast<double>(loss_.interceptRow() + 1);
        costOfHessian_ = 2 + width / 14 * (1 + width / static_cast<double>(loss_.rows()));
        stepsSinceHessian_ = costOfHessian_ < rememberedSteps ? costOfHessian_ : 0;
    }

    /// `penalty` is 1 / C.
    Fit solve(double penalty) {
        followPathTo(penalty);
        for (int count = 0; count < mostQuasiNewtonSteps; ++count) {
            if (stepsSinceHessian_ >= costOfHessian_) {
                computeCurvature();
            }
            if (factorIsStale()) {
                factorise();
            }

            const Matrix gradient = penalised(gradient_, theta_);
            const Matrix step = stepAgainst(gradient);
            const double scale = std::max(theta_.lpNorm<Eigen::Infinity>(), smallestParameterScale);
            if (step.lpNorm<Eigen::Infinity>() <= tolerance_ * scale) {
                stepsSinceHessian_ = std::max(stepsSinceHessian_ - 2, 0.0); // Any solve takes that many.
                return {.weights = (theta_ + step).topRows(loss_.interceptRow() + 1)};
            }
            advance(step, dotOf(gradient, step));
        }
        return {.weights = theta_.topRows(loss_.interceptRow() + 1), .converged = false};
    }

private:
    /// A step, and how it changed the gradient of the loss alone, which serves for any penalty.
    struct Step {
        Matrix move;
        Matrix change;
    };

    /// While the weights still grow fast from one penalty to the next, they do so about evenly in its logarithm.
    void followPathTo(double penalty) {
        constexpr double leastGrowth = 0.05;
        const Matrix growth = theta_ - std::exchange(earlierTheta_, theta_);
        const double earlierPenalty = std::exchange(earlierPenalty_, penalty_);
        const double lastPenalty = std::exchange(penalty_, penalty);
        if (earlierPenalty > lastPenalty &&
            growth.lpNorm<Eigen::Infinity>() > leastGrowth * theta_.lpNorm<Eigen::Infinity>()) {
            const Matrix move =
                std::min(std::log(lastPenalty / penalty) / std::log(earlierPenalty / lastPenalty), 1.0) * growth;
            take(move, loss_.gradientAt(theta_ + move));
        }
    }

    Matrix penalised(Matrix gradient, const Matrix& theta) const {
        gradient.topRows(loss_.interceptRow()) += penalty_ * theta.topRows(loss_.interceptRow());
        return gradient;
    }

    void computeCurvature() {
        curvatures_.clear();
        for (Eigen::Index output = 0; output < theta_.cols(); ++output) {
            curvatures_.push_back(loss_.curvatureOf(output));
        }
        factors_.clear();
        steps_.clear();
        stepsSinceHessian_ = 0;
    }

    bool factorIsStale() const { return !curvatures_.empty() && (factors_.empty() || factorPenalty_ != penalty_); }

    void factorise() {
        factors_.clear();
        for (const Matrix& curvature : curvatures_) {
            Vector diagonal = Vector::Constant(curvature.rows(), penalty_);
            diagonal[loss_.interceptRow()] = 0;
            diagonal.array() += hessianRegularisation * (curvature.diagonal().mean() + penalty_);
            factors_.emplace_back(curvature, diagonal);
        }
        factorPenalty_ = penalty_;
    }

    /// The first guess at the inverse Hessian, times `direction`. Without a factor, it is that of uncorrelated
    /// predictors.
    Matrix preconditioned(Matrix direction) const {
        const Eigen::Index width = loss_.interceptRow() + 1;
        if (factors_.empty()) {
            const auto probabilities = loss_.probabilities().array();
            const double curvature =
                (probabilities * (1 - probabilities)).sum() / static_cast<double>(direction.cols());
            direction.topRows(width - 1) /= curvature + penalty_;
            direction.row(width - 1) /= curvature + hessianRegularisation;
        }
        for (std::size_t output = 0; output < factors_.size(); ++output) {
            auto column = direction.col(static_cast<Eigen::Index>(output)).head(width);
            column = factors_[output].solve(column);
        }
        // Adding the same to every class changes no probability, and the solution has nothing of it.
        if (direction.cols() > 1) {
            direction.colwise() -= direction.rowwise().mean().eval();
        }
        return direction;
    }

    /// The change's product with `preconditioned` of itself. A single factor gives it with half the work.
    double preconditionedSquare(const Matrix& change) const {
        if (factors_.size() == 1) {
            return factors_[0].solveLower(change.col(0).head(loss_.interceptRow() + 1)).squaredNorm();
        }
        return dotOf(change, preconditioned(change));
    }

    Matrix stepAgainst(const Matrix& gradient) const {
        Matrix direction = -gradient;
        std::vector<Matrix> changes;
        std::vector<double> shares;
        for (const Step& step : steps_) {
            changes.push_back(penalised(step.change, step.move));
            shares.push_back(dotOf(step.move, direction) / dotOf(step.move, changes.back()));
            direction -= shares.back() * changes.back();
        }
        direction = preconditioned(std::move(direction));
        if (!steps_.empty()) {
            direction *= dotOf(steps_[0].move, changes[0]) / preconditionedSquare(changes[0]);
        }
        for (std::size_t index = steps_.size(); index-- > 0;) {
            const Matrix& move = steps_[index].move;
            direction += (shares[index] - dotOf(changes[index], direction) / dotOf(move, changes[index])) * move;
        }
        return direction;
    }

    /// Moves along `step`, on which the objective starts with this slope. The objective is convex, so it has fallen
    /// wherever the slope is still negative, and that needs no logarithms. A little beyond the minimum is fine too.
    void advance(const Matrix& step, double slope) {
        constexpr double mostOvershoot = 0.5;
        constexpr double mostSafeChange = 1; // Of a weight, within which the objective is about quadratic.
        double length = 1;
        Matrix gradient;
        for (int count = 0;; ++count) {
            gradient = loss_.gradientAt(theta_ + length * step);
            ++stepsSinceHessian_;
            const double slopeThere = dotOf(penalised(gradient, theta_ + length * step), step);
            const bool isShort = length * step.lpNorm<Eigen::Infinity>() <= mostSafeChange;
            if (slopeThere <= (isShort ? -mostOvershoot * slope : 0) || count == mostShortenings) {
                break;
            }
            length *= std::clamp(slope / (slope - slopeThere), 0.1, 0.9);
        }

        take(length * step, std::move(gradient));
    }

    /// `gradient` is that after the move.
    void take(const Matrix& move, Matrix gradient) {
        Step taken{move, gradient - gradient_};
        theta_ += taken.move;
        gradient_ = std::move(gradient);
        if (dotOf(taken.move, taken.change) > 0) {
            steps_.push_front(std::move(taken));
        }
        if (steps_.size() > rememberedSteps) {
            steps_.pop_back();
        }
    }

    LogLoss loss_;
    double tolerance_;
    Matrix theta_;
    Matrix gradient_; ///< Of the loss alone, at `theta_`.
    double penalty_ = 0;
    Matrix earlierTheta_ = theta_; ///< The solution before the last, and its penalty.
    double earlierPenalty_ = 0;
    std::deque<Step> steps_; ///< The latest first.

    std::vector<Matrix> curvatures_; ///< For each output.
    std::vector<Cholesky> factors_;
    double factorPenalty_ = 0;
    double costOfHessian_ = 0;
    double stepsSinceHessian_ = 0;
};

/// The weights lie in the span of the rows. For wide data that has fewer dimensions than there are predictors: with
/// ZZ' = LL', the rows of L are the cases there, and weights v are Z'L'⁻¹v for the predictors.
class RowSpan {
public:
    explicit RowSpan(const TrainingSet& training) : training_(training), factor_(factorOf(training.productsOfRows())) {}

    PaddedRows cases() const {
        PaddedRows cases(training_.rows(), training_.rows() + 1);
        for (std::size_t row = 0; row < cases.rows(); ++row) {
            factor_.writeRowOfFactor(row, cases.row(row));
            cases.row(row)[cases.rows()] = 1;
        }
        return cases;
    }

    Matrix weightsOfPredictors(const Matrix& inSpan) const {
        Matrix weights(training_.predictors() + 1, inSpan.cols());
        for (Eigen::Index output = 0; output < inSpan.cols(); ++output) {
            weights.col(output) << training_.combineRows(factor_.solveUpper(inSpan.col(output).head(training_.rows()))),
                inSpan(training_.rows(), output);
        }
        return weights;
    }

private:
    /// Centred or equal rows make the products singular.
    static Cholesky factorOf(const Matrix& products) {
        constexpr double jitter = 1e-11;
        return {products, Vector::Constant(products.rows(), jitter * std::max(products.diagonal().mean(), 1.0))};
    }

    const TrainingSet& training_;
    Cholesky factor_;
};

void fitLogistic(const TrainingSet& training, std::span<const Candidate> candidates, const FitVisitor& visit) {
    const std::optional<RowSpan> span =
        training.predictors() > training.rows() ? std::optional<RowSpan>(training) : std::nullopt;
    const bool isLarge =
        !span &&
        training.rows() * training.predictors() * static_cast<Eigen::Index>(training.outputs()) >= leastValuesIfLarge;
    const LogLoss::Precision precision = isLarge ? LogLoss::Precision::Single : LogLoss::Precision::Double;
    LogisticSolver solver(span ? LogLoss(span->cases(), training) : LogLoss(training, precision),
                          isLarge ? stepToleranceIfLarge : stepTolerance);
    const std::vector<std::vector<std::size_t>> paths = pathsAlong(candidates, "C");
    for (const std::size_t index : paths.front()) {
        Fit fit = solver.solve(1 / candidates[index].at("C"));
        if (span) {
            fit.weights = span->weightsOfPredictors(fit.weights);
        }
        visit(index, fit);
    }
}

} // namespace

Learner logisticLearner() {
    return {.name = "logistic",
            .problems = {ProblemType::Classification},
            .describe =
                [](const Outcome& outcome) {
                    return cat(outcome.classes() > 2 ? "multinomial " : "", "logistic regression with an L2 penalty");
                },
            .parameters =
                [](const DataScale&) {
                    return std::vector<Hyperparameter>{{.name = "C", .usual = usualPenalties, .isPenalty = true}};
                },
            .fit = fitLogistic};
}

} // namespace ncv::inline learn
