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

using Indices = std::vector<Eigen::Index>;

constexpr int mostSweeps = 20'000;
constexpr int mostAdmissions = 500;
constexpr int sweepsBetweenLeaps = 25;

/// Minimises w'Gw / 2 - c'w + alpha |w|₁ over a few predictors, by coordinate descent (Friedman, Hastie and
/// Tibshirani 2010).
struct Subproblem {
    Matrix gram;
    Vector c;
    Vector w;
    double alpha = 0;

    double objective(const Vector& at) const { return at.dot(gram * at) / 2 - c.dot(at) + alpha * at.lpNorm<1>(); }

    /// Descent crawls among correlated predictors. While the signs hold the problem is linear, so this goes
    /// straight towards its solution, and stops where a weight would change sign.
    bool leap() {
        Indices active;
        for (Eigen::Index j = 0; j < w.size(); ++j) {
            if (w[j] != 0) {
                active.push_back(j);
            }
        }
        const Vector now = w(active);
        Matrix system = gram(active, active);
        const Vector downhill = Vector(c(active)) - system * now - alpha * now.cwiseSign();
        system.diagonal().array() += 1e-11; // There may be more active predictors than rows.
        const Vector step = system.llt().solve(downhill);
        double length = 1;
        std::optional<Eigen::Index> blocking;
        for (Eigen::Index k = 0; k < now.size(); ++k) {
            if (const double toZero = -now[k] / step[k]; toZero > 0 && toZero < length) {
                length = toZero;
                blocking = active[k];
            }
        }
        Vector next = w;
        next(active) = now + length * step;
        if (blocking) {
            next[*blocking] = 0;
        }
        const bool improves = next.allFinite() && objective(next) <= objective(w);
        w = improves ? next : w;
        return improves && blocking;
    }

    bool solve(double tolerance) {
        Vector slope = c - gram * w;
        for (int sweep = 1; sweep <= mostSweeps; ++sweep) {
            double largestChange = 0;
            for (Eigen::Index j = 0; j < w.size(); ++j) {
                const double free = slope[j] + gram(j, j) * w[j];
                const double change = std::copysign(std::max(std::abs(free) - alpha, 0.0), free) / gram(j, j) - w[j];
                if (change != 0) {
                    slope -= change * gram.col(j);
                    w[j] += change;
                    largestChange = std::max(largestChange, std::abs(change));
                }
            }
            if (largestChange <= tolerance) {
                return true;
            }
            if (sweep % sweepsBetweenLeaps == 0) {
                do {
                    refuseIfCancelled();
                } while (leap());
                slope = c - gram * w;
            }
        }
        return false;
    }
};

/// Solves on a working set of predictors, and admits others only when they break the optimality condition.
class LassoPath {
public:
    explicit LassoPath(const TrainingSet& training)
        : training_(training),
          n_(training.sample().size()),
          c_(training.correlations() / n_),
          slope_(c_),
          w_(Vector::Zero(training.predictors())),
          tolerance_(1e-10 * std::sqrt(training.sample().squares[training.predictors()] / n_)) {
        if (!training.isWide()) {
            gram_ = training.smallProducts() / n_;
        }
    }

    Fit solve(double alpha) {
        std::erase_if(working_, [&](Eigen::Index j) { return w_[j] == 0; });
        admit(alpha);
        for (int round = 0; round < mostAdmissions; ++round) {
            refuseIfCancelled();
            const bool converged = working_.empty() || solveWorkingSet(alpha);
            if (!admit(alpha)) {
                return {w_, training_.targetMean(), converged};
            }
        }
        return {w_, training_.targetMean(), false};
    }

private:
    bool admit(double alpha) {
        std::vector<bool> isWorking(w_.size());
        std::ranges::for_each(working_, [&](Eigen::Index j) { isWorking[j] = true; });
        Indices breaking;
        for (Eigen::Index j = 0; j < w_.size(); ++j) {
            if (!isWorking[j] && std::abs(slope_[j]) > alpha + tolerance_) {
                breaking.push_back(j);
            }
        }
        std::ranges::sort(breaking, {}, [&](Eigen::Index j) { return std::pair(-std::abs(slope_[j]), j); });
        breaking.resize(
            std::min<std::size_t>(breaking.size(), training_.isWide() ? 10 + training_.rows() / 4 : breaking.size()));
        if (training_.isWide() && !breaking.empty()) {
            std::erase_if(working_, [&](Eigen::Index j) { return w_[j] == 0; });
        }
        working_.insert(working_.end(), breaking.begin(), breaking.end());
        return !breaking.empty();
    }

    Matrix workingColumns() const {
        const Sample& sample = training_.sample();
        return Matrix::NullaryExpr(training_.rows(), std::ssize(working_), [&](Eigen::Index row, Eigen::Index k) {
            const Eigen::Index j = working_[k];
            return (training_.data().row(sample.rows[row])[j] - sample.mean[j]) * training_.inverseScale()[j];
        });
    }

    bool solveWorkingSet(double alpha) {
        const Matrix columns = training_.isWide() ? workingColumns() : Matrix();
        Subproblem problem{training_.isWide() ? Matrix(columns.transpose() * columns / n_)
                                              : Matrix(gram_(working_, working_)),
                           c_(working_), w_(working_), alpha};
        const bool converged = problem.solve(tolerance_);
        w_(working_) = problem.w;
        slope_ =
            c_ - (training_.isWide() ? Vector(training_.combineRows(columns * problem.w) / n_) : Vector(gram_ * w_));
        return converged;
    }

    const TrainingSet& training_;
    double n_;
    Vector c_;
    Vector slope_; ///< c - Gw, for every predictor.
    Vector w_;
    double tolerance_;
    Matrix gram_;
    Indices working_;
};

} // namespace

void fitLasso(const TrainingSet& training, Penalties alphas, const FitVisitor& visit) {
    LassoPath path(training);
    std::vector<std::size_t> order = ascendingOrder(alphas);
    std::ranges::reverse(order);
    for (const std::size_t index : order) {
        visit(index, path.solve(alphas[index]));
    }
}

} // namespace ncv
