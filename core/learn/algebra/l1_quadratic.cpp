#include "core/learn/algebra/l1_quadratic.h"

#include "core/base/cancellation.h"
#include "core/learn/algebra/cholesky.h"
#include "core/learn/algebra/matrix.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

namespace ncv {
namespace {

constexpr int mostSweeps = 20'000;

/// Keeps the Newton system solvable when there are more active predictors than rows.
constexpr double newtonRegularisation = 1e-11;

/// Moves `value` towards zero by `threshold`, and no further than to zero.
double softThreshold(double value, double threshold) {
    return std::copysign(std::max(std::abs(value) - threshold, 0.0), value);
}

double objectiveOf(const L1Quadratic& problem, const Vector& at) {
    return at.dot(problem.gram * at) / 2 - problem.c.dot(at) + problem.penalties.dot(at.cwiseAbs());
}

/// Minimises over each weight in turn, and returns the largest change. `residuals` is c - Gw.
double sweep(L1Quadratic& problem, Vector& residuals) {
    double largestChange = 0;
    for (Eigen::Index j = 0; j < problem.w.size(); ++j) {
        const double curvature = problem.gram(j, j);
        const double change =
            softThreshold(residuals[j] + curvature * problem.w[j], problem.penalties[j]) / curvature - problem.w[j];
        if (change != 0) {
            residuals -= change * problem.gram.col(j);
            problem.w[j] += change;
            largestChange = std::max(largestChange, std::abs(change));
        }
    }
    return largestChange;
}

/// Descent is slow among correlated predictors. While no weight changes sign the minimum solves a linear system, so
/// this steps straight towards it, and stops where a weight reaches zero. Returns true if it stopped there, in which
/// case another step can go further.
bool takeNewtonStep(L1Quadratic& problem) {
    std::vector<Eigen::Index> active;
    for (Eigen::Index j = 0; j < problem.w.size(); ++j) {
        if (problem.w[j] != 0) {
            active.push_back(j);
        }
    }
    const Vector current = problem.w(active);
    const Vector penalties = problem.penalties(active);
    const Matrix system = problem.gram(active, active);
    const Vector negativeGradient =
        Vector(problem.c(active)) - system * current - penalties.cwiseProduct(current.cwiseSign());
    const Vector step = Cholesky(system, newtonRegularisation * system.diagonal()).solve(negativeGradient);

    double length = 1;
    std::optional<Eigen::Index> firstToReachZero;
    for (Eigen::Index k = 0; k < current.size(); ++k) {
        const double lengthToZero = -current[k] / step[k];
        if (penalties[k] > 0 && lengthToZero > 0 && lengthToZero < length) {
            length = lengthToZero;
            firstToReachZero = active[k];
        }
    }

    Vector next = problem.w;
    next(active) = current + length * step;
    if (firstToReachZero) {
        next[*firstToReachZero] = 0;
    }
    const bool improves = next.allFinite() && objectiveOf(problem, next) <= objectiveOf(problem, problem.w);
    if (improves) {
        problem.w = next;
    }
    return improves && firstToReachZero;
}

} // namespace

bool L1Quadratic::solve(double tolerance) {
    // A Newton step costs about as much as this many sweeps.
    const Eigen::Index sweepsBetweenNewtonSteps = 5 + w.size() / 20;
    Vector residuals = c - gram * w;
    for (int count = 1; count <= mostSweeps; ++count) {
        refuseIfCancelled();
        if (sweep(*this, residuals) <= tolerance) {
            return true;
        }
        if (count % sweepsBetweenNewtonSteps == 0) {
            while (takeNewtonStep(*this)) {
            }
            residuals = c - gram * w;
        }
    }
    return false;
}

} // namespace ncv
