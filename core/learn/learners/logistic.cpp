#include "core/base/cancellation.h"
#include "core/learn/learners/cross_products.h"
#include "core/learn/learners/learners.h"
#include "core/learn/learners/sample.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace ncv {
namespace {

/// Past this, a fit counts as not converged.
constexpr int mostNewtonSteps = 300;
/// A fit has converged when a step is no more than this share of the largest parameter.
constexpr double stepTolerance = 1e-10;
/// Stands in for the largest parameter when all are near zero.
constexpr double smallestParameterScale = 1e-3;
/// Progress is slow when a step is more than this share of the one before.
constexpr double slowProgressRatio = 0.3;
/// This share of the Hessian's mean diagonal is added to the diagonal, so that rounding leaves it positive definite.
constexpr double hessianRegularisation = 1e-13;

/// The line search takes a step that gains this share of what the gradient predicts (the Armijo condition).
constexpr double sufficientDecrease = 1e-4;
/// The objective's relative rounding error, which the line search does not hold against a step.
constexpr double objectiveRounding = 1e-13;
constexpr double shortestStepLength = 1e-10;

/// Newton's method with a line search. The curvature is computed anew only when progress slows, since it costs
/// as much as many steps. Each solve starts from the parameters of the last.
class LogisticSolver {
public:
    /// `cases` has a column for each row of data; its last entry is 1, for the intercept.
    LogisticSolver(Matrix cases, Vector labels)
        : cases_(std::move(cases)), labels_(std::move(labels)), theta_(Vector::Zero(cases_.rows())) {
        theta_[weightCount()] = std::log(labels_.mean() / (1 - labels_.mean()));
        logits_ = cases_.transpose() * theta_;
    }

    Vector weights() const { return theta_.head(weightCount()); }
    double intercept() const { return theta_[weightCount()]; }

    /// Minimises the summed log loss + penalty |w|² / 2. Returns whether it converged.
    bool solve(double penalty) {
        double previousStepSize = std::numeric_limits<double>::infinity();
        bool needsCurvature = curvature_.size() == 0;
        Eigen::LLT<Matrix> factorisation;
        for (int count = 0; count < mostNewtonSteps; ++count) {
            refuseIfCancelled();
            const Vector probabilities = 1 / (1 + (-logits_.array()).exp());
            if (needsCurvature) {
                computeCurvature(probabilities);
            }
            if (needsCurvature || count == 0) {
                factorisation.compute(penalisedHessian(penalty));
            }

            Vector gradient = cases_ * (probabilities - labels_);
            gradient.head(weightCount()) += penalty * theta_.head(weightCount());
            const Vector step = -factorisation.solve(gradient);
            if (!step.allFinite()) {
                return false;
            }
            const bool tookWholeStep = advance(step, gradient.dot(step), penalty);

            const double stepSize = step.lpNorm<Eigen::Infinity>();
            const double parameterScale = std::max(theta_.lpNorm<Eigen::Infinity>(), smallestParameterScale);
            if (stepSize <= stepTolerance * parameterScale) {
                return true;
            }
            needsCurvature = !tookWholeStep || stepSize > slowProgressRatio * previousStepSize;
            previousStepSize = stepSize;
        }
        return false;
    }

private:
    Eigen::Index weightCount() const { return cases_.rows() - 1; }

    /// The Hessian of the log loss: the sum over the cases x of p (1 - p) x x'.
    void computeCurvature(const Vector& probabilities) {
        const auto writeWeightedCase = [&](std::size_t index, double* row) {
            const auto column = static_cast<Eigen::Index>(index);
            const double weight = std::sqrt(probabilities[column] * (1 - probabilities[column]));
            Eigen::Map<Vector>(row, cases_.rows()) = weight * cases_.col(column);
        };
        curvature_.resize(cases_.rows(), cases_.rows());
        crossProducts(cases_.cols(), cases_.rows(), writeWeightedCase, curvature_.data());
    }

    Matrix penalisedHessian(double penalty) const {
        Matrix hessian = curvature_;
        hessian.diagonal().head(weightCount()).array() += penalty;
        hessian.diagonal().array() += hessianRegularisation * hessian.trace() / static_cast<double>(hessian.rows());
        return hessian;
    }

    double objective(const Vector& theta, const Vector& logits, double penalty) const {
        // With m the log-odds of the wrong class, a case's loss is log(1 + e^m). Written as
        // max(m, 0) + log(1 + e^-|m|), it neither overflows nor cancels.
        const Eigen::ArrayXd wrongLogOdds = logits.array() * (1 - 2 * labels_.array());
        const double logLoss = (wrongLogOdds.max(0) + (-wrongLogOdds.abs()).exp().log1p()).sum();
        return logLoss + penalty * theta.head(weightCount()).squaredNorm() / 2;
    }

    /// Moves along `step`, halving it until the objective falls enough. `slope` is the objective's derivative along
    /// it. Returns true if the whole step was taken.
    bool advance(const Vector& step, double slope, double penalty) {
        const Vector logitStep = cases_.transpose() * step;
        const double before = objective(theta_, logits_, penalty);
        const auto isTooLong = [&](double length) {
            const double after = objective(theta_ + length * step, logits_ + length * logitStep, penalty);
            return after > before + sufficientDecrease * length * slope + objectiveRounding * before;
        };

        double length = 1;
        while (length > shortestStepLength && isTooLong(length)) {
            length /= 2;
        }
        theta_ += length * step;
        logits_ += length * logitStep;
        return length == 1;
    }

    Matrix cases_;
    Vector labels_;
    Vector theta_;     ///< The weights, and then the intercept.
    Vector logits_;    ///< Each case's log-odds under `theta_`.
    Matrix curvature_; ///< The Hessian of the log loss, as last computed.
};

/// The solver's cases: the scaled rows, each with a 1 after it.
Matrix scaledCases(const TrainingSet& training) {
    Matrix cases = Matrix::Ones(training.predictors() + 1, training.rows());
    for (Eigen::Index row = 0; row < training.rows(); ++row) {
        training.writeScaledRow(row, cases.col(row).data());
    }
    return cases;
}

/// The solver's cases for wide data. The weights lie in the span of the rows, which has fewer dimensions than there
/// are predictors. With `spectrum` that of ZZ' = U S² U', the rows' coordinates there are U S.
Matrix casesInRowSpan(const Spectrum& spectrum, Eigen::Index rows) {
    const Eigen::Index dimensions = spectrum.values.size();
    Matrix cases = Matrix::Ones(dimensions + 1, rows);
    for (Eigen::Index row = 0; row < rows; ++row) {
        cases.col(row).head(dimensions) =
            spectrum.vectors.row(row).transpose().cwiseProduct(spectrum.values.cwiseSqrt());
    }
    return cases;
}

/// Takes weights v in the span of the rows back to the predictors: Z' U S⁻¹ v.
Vector weightsFromRowSpan(const TrainingSet& training, const Spectrum& spectrum, const Vector& weights) {
    return training.combineRows(spectrum.vectors * weights.cwiseQuotient(spectrum.values.cwiseSqrt()));
}

Vector labelsOf(const TrainingSet& training) {
    Vector labels(training.rows());
    for (Eigen::Index row = 0; row < training.rows(); ++row) {
        labels[row] = training.data().y[training.sample().rows[row]];
    }
    return labels;
}

} // namespace

void fitLogistic(const TrainingSet& training, Penalties cs, const FitVisitor& visit) {
    Spectrum spectrum;
    Matrix cases;
    if (training.isWide()) {
        spectrum = spectrumOf(training.gramMatrix());
        cases = casesInRowSpan(spectrum, training.rows());
    } else {
        cases = scaledCases(training);
    }

    LogisticSolver solver(std::move(cases), labelsOf(training));
    for (const std::size_t index : ascendingOrder(cs)) {
        const bool converged = solver.solve(1 / cs[index]);
        Fit fit{.weights = solver.weights(), .intercept = solver.intercept(), .converged = converged};
        if (training.isWide()) {
            fit.weights = weightsFromRowSpan(training, spectrum, fit.weights);
        }
        visit(index, fit);
    }
}

} // namespace ncv
