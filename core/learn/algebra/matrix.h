#pragma once

#include "core/learn/algebra/kernels.h"

#include <Eigen/Core>

namespace ncv::inline learn {

using Vector = Eigen::VectorXd;
using Matrix = Eigen::MatrixXd;

/// The vector with zeros after it, as the kernels want it.
inline Vector paddedCopyOf(const Eigen::Ref<const Vector>& vector) {
    Vector padded = Vector::Zero(static_cast<Eigen::Index>(PaddedRows::padded(vector.size())));
    padded.head(vector.size()) = vector;
    return padded;
}

} // namespace ncv::inline learn
