#pragma once

#include "core/learn/algebra/kernels.h"
#include "core/learn/algebra/matrix.h"

#include <cstddef>

namespace ncv::inline learn {

/// A = LL'. Unlike Eigen's it can be cancelled, and uses our kernels.
class Cholesky {
public:
    /// A is the symmetric matrix plus this diagonal. A pivot that rounding has eaten is replaced by a small one.
    Cholesky(const Matrix& symmetric, const Vector& diagonal);

    /// A⁻¹b.
    Vector solve(const Eigen::Ref<const Vector>& b) const;
    /// L⁻¹b.
    Vector solveLower(const Eigen::Ref<const Vector>& b) const;
    /// L'⁻¹b.
    Vector solveUpper(const Eigen::Ref<const Vector>& b) const;
    void writeRowOfFactor(std::size_t index, double* row) const;

private:
    std::size_t size_;
    PaddedRows above_; ///< L' above its diagonal, and zeros elsewhere.
    Vector diagonal_;
};

} // namespace ncv::inline learn
