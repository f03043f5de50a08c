#include "core/base/cancellation.h"
#include "core/learn/learners/learners.h"
#include "core/learn/learners/sample.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

namespace ncv {
namespace {

// Notation: Z holds the scaled predictors of n rows, G = Z'Z / n is their Gram matrix, c = Z'y / n their
// correlations with the target, and w the weights. c - Gw holds their correlations with the residuals.

using Indices = std::vector<Eigen::Index>;

// Past either limit, a fit counts as not converged.
constexpr int mostSweeps = 20'000;
constexpr int mostWorkingSets = 500;

constexpr int sweepsBetweenNewtonSteps = 25;
/// Keeps the Newton system solvable when there are more active predictors than rows.
constexpr double newtonRegularisation = 1e-11;
/// Descent stops when no weight changes by more than this share of the target's SD.
constexpr double lassoTolerance = 1e-10;

/// Moves `value` towards zero by `threshold`, and no further than to zero.
double softThreshold(double value, double threshold) {
    return std::copysign(std::max(std::abs(value) - threshold, 0.0), value);
}

/// Minimises w'Gw / 2 - c'w + alpha |w|₁ over a few predictors, by coordinate descent (Friedman, Hastie and
/// Tibshirani 2010).
struct Subproblem {
    Matrix gram;
    Vector c;
    Vector w;
    double alpha = 0;

    /// Returns whether it converged.
    bool solve(double tolerance) {
        Vector residualCorrelations = c - gram * w;
        for (int count = 1; count <= mostSweeps; ++count) {
            const double largestChange = sweep(residualCorrelations);
            if (largestChange <= tolerance) {
                return true;
            }

            if (count % sweepsBetweenNewtonSteps == 0) {
                do {
                    refuseIfCancelled();
                } while (takeNewtonStep());
                residualCorrelations = c - gram * w;
            }
        }
        return false;
    }

    /// Minimises over each weight in turn, and returns the largest change.
    double sweep(Vector& residualCorrelations) {
        double largestChange = 0;
        for (Eigen::Index j = 0; j < w.size(); ++j) {
            const double partialCorrelation = residualCorrelations[j] + gram(j, j) * w[j];
            const double change = softThreshold(partialCorrelation, alpha) / gram(j, j) - w[j];
            if (change != 0) {
                residualCorrelations -= change * gram.col(j);
                w[j] += change;
                largestChange = std::max(largestChange, std::abs(change));
            }
        }
        return largestChange;
    }

    /// Descent is slow among correlated predictors. While no weight changes sign the minimum solves a linear system,
    /// so this steps straight towards it, and stops where a weight reaches zero. Returns true if it stopped there,
    /// in which case another step can go further.
    bool takeNewtonStep() {
        const Indices active = activePredictors();
        const Vector current = w(active);
        Matrix system = gram(active, active);
        const Vector negativeGradient = Vector(c(active)) - system * current - alpha * current.cwiseSign();
        system.diagonal().array() += newtonRegularisation;
        const Vector step = system.llt().solve(negativeGradient);

        double length = 1;
        std::optional<Eigen::Index> firstToReachZero;
        for (Eigen::Index k = 0; k < current.size(); ++k) {
            const double lengthToZero = -current[k] / step[k];
            if (lengthToZero > 0 && lengthToZero < length) {
                length = lengthToZero;
                firstToReachZero = active[k];
            }
        }

        Vector next = w;
        next(active) = current + length * step;
        if (firstToReachZero) {
            next[*firstToReachZero] = 0;
        }

        const bool improves = next.allFinite() && objective(next) <= objective(w);
        if (!improves) {
            return false;
        }
        w = next;
        return firstToReachZero.has_value();
    }

    /// Those whose weight is not zero.
    Indices activePredictors() const {
        Indices active;
        for (Eigen::Index j = 0; j < w.size(); ++j) {
            if (w[j] != 0) {
                active.push_back(j);
            }
        }
        return active;
    }

    double objective(const Vector& at) const { return at.dot(gram * at) / 2 - c.dot(at) + alpha * at.lpNorm<1>(); }
};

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

    Fit solve(double alpha) {
        dropZeroWeights();
        addViolators(alpha);
        for (int round = 0; round < mostWorkingSets; ++round) {
            refuseIfCancelled();
            const bool converged = working_.empty() || solveWorkingSet(alpha);
            if (!addViolators(alpha)) {
                return {.weights = w_, .intercept = training_.targetMean(), .converged = converged};
            }
        }
        return {.weights = w_, .intercept = training_.targetMean(), .converged = false};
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
    bool solveWorkingSet(double alpha) {
        Subproblem problem{.c = c_(working_), .w = w_(working_), .alpha = alpha};
        Matrix columns;
        if (training_.isWide()) {
            columns = workingColumns();
            problem.gram = Matrix(columns.transpose() * columns / n_);
        } else {
            problem.gram = gram_(working_, working_);
        }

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

} // namespace

void fitLasso(const TrainingSet& training, Penalties alphas, const FitVisitor& visit) {
    // The strongest penalty comes first: its weights are nearest to the zeros that the path starts from.
    std::vector<std::size_t> order = ascendingOrder(alphas);
    std::ranges::reverse(order);

    LassoPath path(training);
    for (const std::size_t index : order) {
        visit(index, path.solve(alphas[index]));
    }
}

} // namespace ncv
