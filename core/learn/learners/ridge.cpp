#include "core/base/cancellation.h"
#include "core/learn/learners/learners.h"
#include "core/learn/learners/sample.h"

#include <Eigen/Eigenvalues>

#include <optional>
#include <utility>

namespace ncv {
namespace {

/// A penalty below this share of the Gram matrix's trace is lost in its rounding error, and so no longer guards
/// against duplicate columns.
constexpr double smallestEffectivePenalty = 1e-11;

/// Solves (A + alpha I) x = b for many alphas. With A = Q T Q' and T tridiagonal, each costs about as much as one
/// product with A, and getting T is several times cheaper than getting eigenvectors.
class ShiftedSystem {
public:
    ShiftedSystem(const Matrix& a, const Vector& b)
        : reduced_(a),
          diagonal_(reduced_.diagonal()),
          subDiagonal_(reduced_.subDiagonal()),
          b_(reduced_.matrixQ().transpose() * b) {}

    /// T + alpha I is positive definite, so elimination needs no pivoting.
    Vector solve(double alpha) const {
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
            const double knownTerm = subDiagonal_[i] * x[i + 1];
            x[i] = (x[i] - knownTerm) / pivots[i];
        }
        return reduced_.matrixQ() * x;
    }

private:
    Eigen::Tridiagonalization<Matrix> reduced_;
    Vector diagonal_;
    Vector subDiagonal_;
    Vector b_; ///< Q'b.
};

/// Solves (A + alpha I) x = b from the spectrum of A, leaving out the directions in which A is singular.
Vector solveBySpectrum(const Spectrum& spectrum, const Vector& b, double alpha) {
    const Vector coordinates = (spectrum.vectors.transpose() * b).array() / (spectrum.values.array() + alpha);
    return spectrum.vectors * coordinates;
}

} // namespace

void fitRidge(const TrainingSet& training, Penalties alphas, const FitVisitor& visit) {
    // The weights solve (Z'Z + alpha I) w = Z'y. For wide data the dual system (ZZ' + alpha I) x = y is smaller,
    // and w = Z'x.
    const Matrix gram = training.gramMatrix();
    const Vector b = training.isWide() ? training.centredTarget() : training.correlations();

    // Each decomposition is costly, so it is made only when a penalty needs it.
    std::optional<ShiftedSystem> system;
    std::optional<Spectrum> spectrum;
    const auto solve = [&](double alpha) {
        if (alpha > smallestEffectivePenalty * gram.trace()) {
            if (!system) {
                system.emplace(gram, b);
            }
            return system->solve(alpha);
        }
        if (!spectrum) {
            spectrum = spectrumOf(gram);
        }
        return solveBySpectrum(*spectrum, b, alpha);
    };

    for (std::size_t index = 0; index < alphas.size(); ++index) {
        refuseIfCancelled();
        Vector weights = solve(alphas[index]);
        if (training.isWide()) {
            weights = training.combineRows(weights);
        }
        visit(index, {.weights = std::move(weights), .intercept = training.targetMean()});
    }
}

} // namespace ncv
