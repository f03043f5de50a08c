#pragma once

#include "core/learn/algebra/matrix.h"

#include <Eigen/Jacobi>

#include <optional>
#include <vector>

namespace ncv::inline learn {

/// Solves (A + alpha I) x = b for many alphas, A being symmetric and positive semidefinite. With A = Q T Q' and T
/// tridiagonal, each costs about as much as one product with A. Eigen's own decompositions cannot be cancelled.
class ShiftedSystem {
public:
    ShiftedSystem(Matrix a, Vector b);

    /// An alpha that is lost in the rounding of A gives the solution of minimum norm.
    Vector solve(double alpha);

private:
    struct Rotation {
        Eigen::Index row = 0;
        Eigen::JacobiRotation<double> by;
    };

    /// T = R Λ R', R being the rotations one after another.
    struct Spectrum {
        Vector values;
        std::vector<Rotation> rotations;
        Vector b; ///< R'Q'b.
    };

    void reflect(Vector& x, Eigen::Index step) const;
    Vector solveByElimination(double alpha) const;
    Vector solveBySpectrum(double alpha);
    Spectrum diagonalised() const;

    Matrix reflections_; ///< Q, as Householder's vectors under the subdiagonal.
    Vector factors_;
    Vector diagonal_;
    Vector subDiagonal_;
    Vector b_; ///< Q'b.
    std::optional<Spectrum> spectrum_;
};

} // namespace ncv::inline learn
