#include "core/learn/algebra/shifted_system.h"

#include "core/base/cancellation.h"

#include <Eigen/Householder>

#include <cmath>
#include <limits>
#include <ranges>
#include <utility>

namespace ncv::inline learn {

ShiftedSystem::ShiftedSystem(Matrix a, Vector b)
    : reflections_(std::move(a)), factors_(b.size() - 1), subDiagonal_(b.size() - 1), b_(std::move(b)) {
    // Golub and Van Loan, Matrix Computations, algorithm 8.3.1.
    for (Eigen::Index step = 0; step < factors_.size(); ++step) {
        refuseIfCancelled();
        const Eigen::Index rest = factors_.size() - step;
        auto v = reflections_.col(step).tail(rest);
        v.makeHouseholderInPlace(factors_[step], subDiagonal_[step]);
        v[0] = 1;

        auto remainder = reflections_.bottomRightCorner(rest, rest).selfadjointView<Eigen::Lower>();
        Vector w = remainder * (factors_[step] * v);
        w -= factors_[step] / 2 * w.dot(v) * v;
        remainder.rankUpdate(v, w, -1);
        reflect(b_, step);
    }
    diagonal_ = reflections_.diagonal();
}

void ShiftedSystem::reflect(Vector& x, Eigen::Index step) const {
    const auto v = reflections_.col(step).tail(factors_.size() - step);
    x.tail(v.size()) -= factors_[step] * v.dot(x.tail(v.size())) * v;
}

Vector ShiftedSystem::solve(double alpha) {
    // A smaller share of the trace no longer guards against duplicate columns.
    constexpr double smallestEffectivePenalty = 1e-11;
    Vector x = alpha > smallestEffectivePenalty * diagonal_.sum() ? solveByElimination(alpha) : solveBySpectrum(alpha);
    for (Eigen::Index step = factors_.size(); step-- > 0;) {
        reflect(x, step);
    }
    return x;
}

/// T + alpha I is positive definite, so it needs no pivoting.
Vector ShiftedSystem::solveByElimination(double alpha) const {
    Vector pivots = diagonal_.array() + alpha;
    Vector x = b_;
    for (Eigen::Index i = 1; i < x.size(); ++i) {
        const double factor = subDiagonal_[i - 1] / pivots[i - 1];
        pivots[i] -= factor * subDiagonal_[i - 1];
        x[i] -= factor * x[i - 1];
    }

    const Eigen::Index last = x.size() - 1;
    x[last] /= pivots[last];
    for (Eigen::Index i = last - 1; i >= 0; --i) {
        x[i] = (x[i] - subDiagonal_[i] * x[i + 1]) / pivots[i];
    }
    return x;
}

Vector ShiftedSystem::solveBySpectrum(double alpha) {
    // Singular values below a millionth of the largest count as zero, as in scikit-learn's LinearRegression. The
    // eigenvalues are their squares.
    constexpr double smallestEigenvalueShare = 1e-12;
    if (!spectrum_) {
        spectrum_ = diagonalised();
    }
    const auto values = spectrum_->values.array();
    Vector x =
        (values > smallestEigenvalueShare * values.maxCoeff()).select(spectrum_->b.array() / (values + alpha), 0);
    for (const Rotation& rotation : spectrum_->rotations | std::views::reverse) {
        x.applyOnTheLeft(rotation.row, rotation.row + 1, rotation.by);
    }
    return x;
}

/// Implicit QR steps with Wilkinson's shift (Golub and Van Loan, algorithm 8.3.2), on one unreduced block at a time.
ShiftedSystem::Spectrum ShiftedSystem::diagonalised() const {
    Spectrum result{.values = diagonal_, .b = b_};
    Vector& d = result.values;
    Vector e = subDiagonal_;
    const double negligible = std::numeric_limits<double>::epsilon() * d.cwiseAbs().maxCoeff();
    const auto isCoupled = [&](Eigen::Index row) { return std::abs(e[row - 1]) > negligible; };

    for (Eigen::Index last = d.size() - 1; last > 0;) {
        refuseIfCancelled();
        Eigen::Index first = last;
        while (first > 0 && isCoupled(first)) {
            --first;
        }
        if (first == last) {
            --last;
            continue;
        }

        const double half = (d[last - 1] - d[last]) / 2;
        const double shift =
            d[last] - e[last - 1] * e[last - 1] / (half + std::copysign(std::hypot(half, e[last - 1]), half));
        double kept = d[first] - shift;
        double bulge = e[first];
        for (Eigen::Index k = first; k < last; ++k) {
            Rotation& rotation = result.rotations.emplace_back(Rotation{k});
            double length = 0;
            rotation.by.makeGivens(kept, bulge, &length);
            if (k > first) {
                e[k - 1] = length;
            }

            Eigen::Matrix2d block{{d[k], e[k]}, {e[k], d[k + 1]}};
            block.applyOnTheLeft(0, 1, rotation.by.adjoint());
            block.applyOnTheRight(0, 1, rotation.by);
            d[k] = block(0, 0);
            d[k + 1] = block(1, 1);
            kept = e[k] = block(1, 0);
            if (k + 1 < last) {
                bulge = -rotation.by.s() * e[k + 1];
                e[k + 1] *= rotation.by.c();
            }
            result.b.applyOnTheLeft(k, k + 1, rotation.by.adjoint());
        }
    }
    return result;
}

} // namespace ncv::inline learn
