#include "core/learn/learners/fit.h"

#include "core/learn/algebra/kernels.h"
#include "core/learn/algebra/matrix.h"
#include "core/learn/scoring.h"

#include <cstddef>
#include <vector>

namespace ncv {

Outputs Fit::outputsFor(const PaddedRows& cases) const {
    if (!isLinear()) {
        return predict(cases);
    }
    Outputs outputs{static_cast<std::size_t>(weights.cols()), std::vector<double>(cases.rows() * weights.cols())};
    Vector column(cases.rows());
    for (Eigen::Index output = 0; output < weights.cols(); ++output) {
        multiplyRows({cases, 0, cases.rows(), cases.width()}, paddedCopyOf(weights.col(output)).data(), column.data());
        Eigen::Map<Matrix>(outputs.values.data(), weights.cols(), column.size()).row(output) = column;
    }
    return outputs;
}

Fit Fit::linear(const Vector& weights, double intercept, bool converged) {
    Fit fit{.weights = Matrix(weights.size() + 1, 1), .converged = converged};
    fit.weights << weights, intercept;
    return fit;
}

} // namespace ncv
