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

constexpr int mostSteps = 300;

/// Newton's method with a line search. The curvature is computed anew only when progress slows, since it costs
/// as much as many steps.
class LogisticSolver {
public:
    /// `cases` has a column for each row of data; its last entry is 1, for the intercept.
    LogisticSolver(Matrix cases, Vector labels)
        : cases_(std::move(cases)), labels_(std::move(labels)), theta_(Vector::Zero(cases_.rows())) {
        theta_[last()] = std::log(labels_.mean() / (1 - labels_.mean()));
        logits_ = cases_.transpose() * theta_;
    }

    const Vector& theta() const { return theta_; }
    Eigen::Index last() const { return cases_.rows() - 1; }

    bool solve(double penalty) {
        double previous = std::numeric_limits<double>::infinity();
        bool slow = curvature_.size() == 0;
        Eigen::LLT<Matrix> factor;
        for (int count = 0; count < mostSteps; ++count) {
            refuseIfCancelled();
            const Vector probabilities = 1 / (1 + (-logits_.array()).exp());
            if (slow) {
                measureCurvature(probabilities);
            }
            if (slow || count == 0) {
                Matrix hessian = curvature_;
                hessian.diagonal().head(last()).array() += penalty;
                hessian.diagonal().array() += 1e-13 * hessian.trace() / static_cast<double>(hessian.rows());
                factor.compute(hessian);
            }
            Vector gradient = cases_ * (probabilities - labels_);
            gradient.head(last()) += penalty * theta_.head(last());
            const Vector step = -factor.solve(gradient);
            const double size = step.lpNorm<Eigen::Infinity>();
            if (!step.allFinite()) {
                return false;
            }
            const bool whole = advance(step, gradient.dot(step), penalty);
            if (size <= 1e-10 * std::max(theta_.lpNorm<Eigen::Infinity>(), 1e-3)) {
                return true;
            }
            slow = !whole || size > 0.3 * previous;
            previous = size;
        }
        return false;
    }

private:
    void measureCurvature(const Vector& probabilities) {
        curvature_.resize(cases_.rows(), cases_.rows());
        crossProducts(
            cases_.cols(), cases_.rows(),
            [&](std::size_t index, double* row) {
                const auto column = static_cast<Eigen::Index>(index);
                Eigen::Map<Vector>(row, cases_.rows()) =
                    std::sqrt(probabilities[column] * (1 - probabilities[column])) * cases_.col(column);
            },
            curvature_.data());
    }

    double objective(const Vector& theta, const Vector& logits, double penalty) const {
        // log(1 + e^z) - yz, in a form that neither overflows nor cancels.
        const Eigen::ArrayXd against = logits.array() * (1 - 2 * labels_.array());
        return (against.max(0) + (-against.abs()).exp().log1p()).sum() + penalty * theta.head(last()).squaredNorm() / 2;
    }

    /// True if the whole step was taken.
    bool advance(const Vector& step, double slope, double penalty) {
        const Vector change = cases_.transpose() * step;
        const double before = objective(theta_, logits_, penalty);
        double length = 1;
        while (length > 1e-10 && objective(theta_ + length * step, logits_ + length * change, penalty) >
                                     before + 1e-4 * length * slope + 1e-13 * before) {
            length /= 2;
        }
        theta_ += length * step;
        logits_ += length * change;
        return length == 1;
    }

    Matrix cases_;
    Vector labels_;
    Vector theta_;
    Vector logits_;
    Matrix curvature_;
};

} // namespace

void fitLogistic(const TrainingSet& training, Penalties cs, const FitVisitor& visit) {
    // The weights lie in the span of the rows. With ZZ' = U S² U', the rows' coordinates there are U S.
    const Spectrum span = training.isWide() ? spectrumOf(training.smallProducts()) : Spectrum();
    const Eigen::Index dimensions = training.isWide() ? span.values.size() : training.predictors();
    Matrix cases = Matrix::Ones(dimensions + 1, training.rows());
    Vector labels(training.rows());
    for (Eigen::Index row = 0; row < training.rows(); ++row) {
        labels[row] = training.data().y[training.sample().rows[row]];
        if (training.isWide()) {
            cases.col(row).head(dimensions) = span.vectors.row(row).transpose().cwiseProduct(span.values.cwiseSqrt());
        } else {
            training.writeScaledRow(row, cases.col(row).data());
        }
    }
    LogisticSolver solver(std::move(cases), std::move(labels));
    for (const std::size_t index : ascendingOrder(cs)) {
        const bool converged = solver.solve(1 / cs[index]);
        const Vector weights = solver.theta().head(dimensions);
        visit(index,
              {training.isWide() ? training.combineRows(span.vectors * weights.cwiseQuotient(span.values.cwiseSqrt()))
                                 : weights,
               solver.theta()[dimensions], converged});
    }
}

} // namespace ncv
