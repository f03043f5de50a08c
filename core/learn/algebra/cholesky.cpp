#include "core/learn/algebra/cholesky.h"

#include "core/base/cancellation.h"
#include "core/learn/algebra/kernels.h"
#include "core/learn/algebra/matrix.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numeric>

namespace ncv {

Cholesky::Cholesky(const Matrix& symmetric, const Vector& diagonal)
    : below_(symmetric.rows(), symmetric.rows()), diagonal_(symmetric.rows()) {
    constexpr double smallestPivotShare = 1e-15;
    const std::size_t size = below_.rows();
    std::fill_n(below_.row(0), size * below_.stride(), 0.0);

    // Each column follows from the dot products of the rows, as far as those are known. A few columns take in all
    // earlier
    // ones together, so that a row is fetched once for them all.
    constexpr std::size_t panel = 2 * PaddedRows::lanes;
    constexpr std::size_t rowsInCache = 4;
    Matrix earlier(symmetric.rows(), panel);
    for (std::size_t first = 0; first < size; first += panel) {
        refuseIfCancelled();
        const std::size_t end = std::min(first + panel, size);
        for (std::size_t top = first; top < size; top += rowsInCache) {
            for (std::size_t j = first; j < end; ++j) {
                multiplyRows({below_, top, std::min(rowsInCache, size - top), first}, below_.row(j),
                             &earlier(top, j - first));
            }
        }

        // Within the panel, `earlier` turns into the factor's columns, one after another.
        for (std::size_t j = first; j < end; ++j) {
            const auto done = static_cast<Eigen::Index>(j - first);
            const auto rest = static_cast<Eigen::Index>(size - j);
            auto column = earlier.col(done).tail(rest);
            column = symmetric.col(j).tail(rest) - column;
            column.noalias() -= earlier.bottomLeftCorner(rest, done) * earlier.row(j).head(done).transpose();
            const double own = symmetric(j, j) + diagonal[j];
            diagonal_[j] = std::sqrt(
                std::max({column[0] + diagonal[j], smallestPivotShare * own, std::numeric_limits<double>::min()}));
            column *= 1 / diagonal_[j];
        }
        for (std::size_t i = first + 1; i < size; ++i) {
            for (std::size_t j = first; j < std::min(end, i); ++j) {
                below_.row(i)[j] = earlier(i, j - first);
            }
        }
    }
}

Vector Cholesky::solve(const Eigen::Ref<const Vector>& b) const {
    // A few rows at a time take in all earlier unknowns at once, which keeps the processor busy.
    constexpr std::size_t block = PaddedRows::lanes;
    Vector x = paddedCopyOf(b);
    std::array<double, block> known{};
    for (std::size_t first = 0; first < below_.rows(); first += block) {
        const std::size_t count = std::min(block, below_.rows() - first);
        multiplyRows({below_, first, count, first}, x.data(), known.data());
        for (std::size_t i = first; i < first + count; ++i) {
            x[i] =
                (x[i] - std::inner_product(below_.row(i) + first, below_.row(i) + i, &x[first], known.at(i - first))) /
                diagonal_[i];
        }
    }
    return solveUpper(x.head(b.size()));
}

Vector Cholesky::solveUpper(const Eigen::Ref<const Vector>& b) const {
    constexpr std::size_t block = PaddedRows::lanes;
    Vector x = paddedCopyOf(b);
    std::array<double, block> factors{};
    for (std::size_t end = below_.rows(); end > 0;) {
        const std::size_t first = (end - 1) / block * block;
        for (std::size_t i = end; i-- > first;) {
            x[i] /= diagonal_[i];
            factors.at(i - first) = -x[i];
            for (std::size_t j = first; j < i; ++j) {
                x[j] -= x[i] * below_.row(i)[j];
            }
        }
        addScaledRows({below_, first, end - first, first}, factors.data(), x.data());
        end = first;
    }
    return x.head(b.size());
}

void Cholesky::writeRowOfFactor(std::size_t index, double* row) const {
    std::copy_n(below_.row(index), below_.width(), row);
    row[index] = diagonal_[index];
}

} // namespace ncv
