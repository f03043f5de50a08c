#include "core/base/cancellation.h"
#include "core/learn/learners/learners.h"
#include "core/learn/learners/sample.h"

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

namespace ncv {
namespace {

/// Solves (A + alpha I) x = b for many alphas. With A = Q T Q' and T tridiagonal, each costs about as much as one
/// product with A, and getting T is several times cheaper than getting eigenvectors.
class ShiftedSystem {
public:
    ShiftedSystem(const Matrix& a, const Vector& b)
        : reduced_(a),
          diagonal_(reduced_.diagonal()),
          beside_(reduced_.subDiagonal()),
          b_(reduced_.matrixQ().transpose() * b) {}

    /// T + alpha I is positive definite, so elimination needs no pivoting.
    Vector solve(double alpha) const {
        Vector pivots = diagonal_.array() + alpha;
        Vector x = b_;
        for (Eigen::Index i = 1; i < x.size(); ++i) {
            const double factor = beside_[i - 1] / pivots[i - 1];
            pivots[i] -= factor * beside_[i - 1];
            x[i] -= factor * x[i - 1];
        }
        for (Eigen::Index i = x.size(); i-- > 0;) {
            x[i] = (x[i] - (i + 1 < x.size() ? beside_[i] * x[i + 1] : 0)) / pivots[i];
        }
        return reduced_.matrixQ() * x;
    }

private:
    Eigen::Tridiagonalization<Matrix> reduced_;
    Vector diagonal_;
    Vector beside_;
    Vector b_;
};

} // namespace

std::vector<std::size_t> ascendingOrder(Penalties penalties) {
    std::vector<std::size_t> order(penalties.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) { return std::pair(penalties[index], index); });
    return order;
}

Spectrum spectrumOf(const Matrix& products) {
    // Singular values below a millionth of the largest count as zero, as in scikit-learn's LinearRegression.
    const Eigen::SelfAdjointEigenSolver<Matrix> solver(products);
    const Eigen::Index rank = (solver.eigenvalues().array() > 1e-12 * solver.eigenvalues().maxCoeff()).count();
    return {solver.eigenvalues().tail(rank), solver.eigenvectors().rightCols(rank)};
}

void fitRidge(const TrainingSet& training, Penalties alphas, const FitVisitor& visit) {
    const Matrix products = training.smallProducts();
    const Vector b = training.isWide() ? training.centredTarget() : training.correlations();
    std::optional<ShiftedSystem> system;
    std::optional<Spectrum> spectrum;
    for (std::size_t index = 0; index < alphas.size(); ++index) {
        refuseIfCancelled();
        Vector x;
        // A penalty lost in the rounding error of the products no longer guards against duplicate columns.
        if (alphas[index] > 1e-11 * products.trace()) {
            x = (system ? *system : system.emplace(products, b)).solve(alphas[index]);
        } else {
            const auto& [values, vectors] = spectrum ? *spectrum : spectrum.emplace(spectrumOf(products));
            x = vectors * Vector((vectors.transpose() * b).array() / (values.array() + alphas[index]));
        }
        visit(index, {training.isWide() ? training.combineRows(x) : x, training.targetMean()});
    }
}

} // namespace ncv
