#include "core/learn/learners/learners.h"

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <numeric>
#include <utility>

namespace ncv {

// What several learners share.

std::vector<std::size_t> ascendingOrder(Penalties penalties) {
    std::vector<std::size_t> order(penalties.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) { return std::pair(penalties[index], index); });
    return order;
}

Spectrum spectrumOf(const Matrix& products) {
    // Singular values below a millionth of the largest count as zero, as in scikit-learn's LinearRegression.
    // The eigenvalues are their squares.
    constexpr double smallestEigenvalueShare = 1e-12;

    const Eigen::SelfAdjointEigenSolver<Matrix> solver(products);
    const Vector& ascending = solver.eigenvalues();
    const Eigen::Index rank = (ascending.array() > smallestEigenvalueShare * ascending.maxCoeff()).count();
    return {.values = ascending.tail(rank), .vectors = solver.eigenvectors().rightCols(rank)};
}

} // namespace ncv
