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

    // Each column follows from the dot products of the rows, as far as those are known.
    Vector products(symmetric.rows());
    for (std::size_t j = 0; j < size; ++j) {
        refuseIfCancelled();
        multiplyRows({below_, j, size - j, j}, below_.row(j), &products[j]);
        const double own = symmetric(j, j) + diagonal[j];
        diagonal_[j] =
            std::sqrt(std::max({own - products[j], smallestPivotShare * own, std::numeric_limits<double>::min()}));
        const double inverse = 1 / diagonal_[j];
        for (std::size_t i = j + 1; i < size; ++i) {
            below_.row(i)[j] = (symmetric(i, j) - products[i]) * inverse;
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
