#include "core/learn/algebra/l1_quadratic.h"

#include "core/base/cancellation.h"
#include "core/base/ranges.h"
#include "core/learn/algebra/cholesky.h"
#include "core/learn/algebra/kernels.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <random>
#include <vector>

namespace ncv::inline learn {
namespace {

constexpr int mostSweeps = 20'000;

/// Keeps the Newton system solvable when there are more active predictors than rows.
constexpr double newtonRegularisation = 1e-11;

/// Moves `value` towards zero by `threshold`, and no further than to zero.
double softThreshold(double value, double threshold) {
    return std::copysign(std::max(std::abs(value) - threshold, 0.0), value);
}

/// Minimises over each weight in turn, and returns the largest change. A change that is far below the tolerance is not
/// worth its pass over the residuals.
double sweep(L1Quadratic& problem, const std::vector<Eigen::Index>& order, double tolerance) {
    const auto size = static_cast<std::size_t>(problem.w.size());
    double largestChange = 0;
    for (const Eigen::Index j : order) {
        const double old = problem.w[j];
        if (old == 0 && std::abs(problem.residuals[j]) <= problem.penalties[j]) {
            continue;
        }
        const double curvature = problem.gram(j, j);
        const double next = softThreshold(problem.residuals[j] + curvature * old, problem.penalties[j]) / curvature;
        if (std::abs(next - old) > tolerance / 2 || next == 0) {
            addScaled(problem.gram.col(j).data(), size, old - next, problem.residuals.data());
            problem.w[j] = next;
            largestChange = std::max(largestChange, std::abs(next - old));
        }
    }
    return largestChange;
}

void computeResiduals(L1Quadratic& problem) {
    problem.residuals = problem.c;
    for (Eigen::Index j = 0; j < problem.w.size(); ++j) {
        if (problem.w[j] != 0) {
            addScaled(problem.gram.col(j).data(), problem.w.size(), -problem.w[j], problem.residuals.data());
        }
    }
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

    const Vector move = length * step;
    const bool improves = move.allFinite() && move.dot(system * move) / 2 <= move.dot(negativeGradient);
    if (improves) {
        problem.w(active) = current + move;
        if (firstToReachZero) {
            problem.w[*firstToReachZero] = 0;
        }
    }
    return improves && firstToReachZero;
}

} // namespace

bool L1Quadratic::solve(Tolerance tolerance) {
    // Where all predictors are correlated, a fixed order needs many times the sweeps of a random one (Sun and Ye 2021).
    std::vector<Eigen::Index> order = indexList<Eigen::Index>(w.size());
    std::minstd_rand random;

    computeResiduals(*this);
    Eigen::Index sweepsSinceNewton = 0;
    for (int count = 0; count < mostSweeps; ++count) {
        refuseIfCancelled();
        for (std::size_t index = order.size(); index > 1; --index) {
            std::swap(order[index - 1], order[random() % index]);
        }
        const Eigen::Index nonzero = (w.array() != 0).count();
        if (sweep(*this, order, tolerance.of(nonzero)) <= tolerance.of(nonzero)) {
            return true;
        }

        // The sweeps between two Newton steps cost a few times as much as one.
        if (++sweepsSinceNewton > 5 + nonzero / 4) {
            while (takeNewtonStep(*this) && !Tolerance::areMany(nonzero)) {
            }
            computeResiduals(*this);
            sweepsSinceNewton = 0;
        }
    }
    return false;
}

} // namespace ncv::inline learn
