#include "core/learn/learners/fit.h"

#include "core/learn/learners/sparse_cases.h"

#include <cstddef>
#include <vector>

namespace ncv::inline learn {

namespace {

template <typename Cases>
Outputs linearOutputs(const Matrix& weights, const Cases& cases, std::size_t rows) {
    Outputs outputs{static_cast<std::size_t>(weights.cols()), std::vector<double>(rows * weights.cols())};
    Vector column(rows);
    for (Eigen::Index output = 0; output < weights.cols(); ++output) {
        multiplyRows(cases, paddedCopyOf(weights.col(output)).data(), column.data());
        Eigen::Map<Matrix>(outputs.values.data(), weights.cols(), column.size()).row(output) = column;
    }
    return outputs;
}

} // namespace

Outputs Fit::outputsFor(const PaddedRows& cases) const {
    return isLinear() ? linearOutputs(weights, RowBlock(cases, 0, cases.rows(), cases.width()), cases.rows())
                      : predict(cases);
}

Outputs Fit::outputsFor(const SparseCases& cases) const {
    return linearOutputs(weights, cases, cases.rows());
}

Fit Fit::linear(const Vector& weights, double intercept, bool converged) {
    Fit fit{.weights = Matrix(weights.size() + 1, 1), .converged = converged};
    fit.weights << weights, intercept;
    return fit;
}

} // namespace ncv::inline learn
