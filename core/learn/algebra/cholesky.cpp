#include "core/learn/algebra/cholesky.h"

#include "core/base/cancellation.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

namespace ncv::inline learn {

// Row j of L' is row j of A, less each earlier row of L' times that row's value in column j, over its pivot. The
// kernels only add, so a row holds the negative of that difference until it is divided.
Cholesky::Cholesky(const Matrix& symmetric, const Vector& diagonal)
    : size_(symmetric.rows()), above_(zerosForTiles(size_)), diagonal_(symmetric.rows()) {
    constexpr double smallestPivotShare = 1e-15;
    const auto rowFrom = [&](std::size_t row, std::size_t column) {
        return Eigen::Map<Vector>(above_.row(row) + column, static_cast<Eigen::Index>(size_ - column));
    };

    std::array<double, panelRows> factors{};
    for (std::size_t first = 0; first < size_; first += panelRows) {
        refuseIfCancelled();
        addProductsOfRowsAbove(above_, first, size_);
        for (std::size_t j = first; j < std::min(first + panelRows, size_); ++j) {
            for (std::size_t earlier = first; earlier < j; ++earlier) {
                factors.at(earlier - first) = above_.row(earlier)[j];
            }
            addScaledRows(RowBlock(above_, first, j - first, size_).from(first), factors.data(), above_.row(j) + first);

            const double own = symmetric(j, j) + diagonal[j];
            diagonal_[j] = std::sqrt(
                std::max({own - above_.row(j)[j], smallestPivotShare * own, std::numeric_limits<double>::min()}));
            std::fill(above_.row(j) + first, above_.row(j) + j + 1, 0.0);
            auto rest = rowFrom(j, j + 1);
            rest = (symmetric.col(j).tail(rest.size()) - rest) * (1 / diagonal_[j]);
        }
    }
}

Vector Cholesky::solve(const Eigen::Ref<const Vector>& b) const {
    return solveUpper(solveLower(b));
}

// solveLower() and solveUpper() take a vector's worth of unknowns at a time, and leave all that lies beyond them to the
// kernels.
Vector Cholesky::solveLower(const Eigen::Ref<const Vector>& b) const {
    constexpr std::size_t block = PaddedRows::lanes;
    Vector x = paddedCopyOf(b);
    std::array<double, block> factors{};
    for (std::size_t first = 0; first < size_; first += block) {
        const std::size_t end = std::min(first + block, size_);
        for (std::size_t i = first; i < end; ++i) {
            x[i] /= diagonal_[i];
            factors.at(i - first) = -x[i];
            for (std::size_t j = i + 1; j < end; ++j) {
                x[j] -= x[i] * above_.row(i)[j];
            }
        }
        addScaledRows(RowBlock(above_, first, end - first, size_).from(first + block), factors.data(),
                      x.data() + first + block);
    }
    return x.head(b.size());
}

Vector Cholesky::solveUpper(const Eigen::Ref<const Vector>& b) const {
    constexpr std::size_t block = PaddedRows::lanes;
    Vector x = paddedCopyOf(b);
    std::array<double, block> known{};
    for (std::size_t end = size_; end > 0;) {
        const std::size_t first = (end - 1) / block * block;
        multiplyRows(RowBlock(above_, first, end - first, size_).from(first + block), x.data() + first + block,
                     known.data());
        for (std::size_t i = end; i-- > first;) {
            const double* row = above_.row(i);
            x[i] = (x[i] - std::inner_product(row + i + 1, row + end, x.data() + i + 1, known.at(i - first))) /
                   diagonal_[i];
        }
        end = first;
    }
    return x.head(b.size());
}

void Cholesky::writeRowOfFactor(std::size_t index, double* row) const {
    for (std::size_t column = 0; column < size_; ++column) {
        row[column] = above_.row(column)[index];
    }
    row[index] = diagonal_[index];
}

} // namespace ncv::inline learn
