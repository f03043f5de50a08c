#pragma once

#include "core/learn/algebra/kernels.h"
#include "core/learn/algebra/matrix.h"
#include "core/learn/learners/sample.h"
#include "core/learn/splits/row_set.h"

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace ncv::inline learn {

/// The cases of TrainingSet::casesOf(), for a table whose predictors are mostly the categories of a few columns. Such a
/// column is kept as the place of each row's 1. Centring would fill in its zeros, so it is applied to the results.
class SparseCases {
public:
    /// Absent if too few predictors are such categories for it to pay.
    static std::optional<SparseCases> of(const TrainingSet& training, const RowSet& rows);

    std::size_t rows() const { return dense_.rows(); }

    /// Stores each case's dot product with `vector`.
    friend void multiplyRows(const SparseCases& cases, const double* vector, double* products);
    /// Adds each case, times its factor, to `sum`.
    friend void addScaledRows(const SparseCases& cases, const double* factors, double* sum);
    /// The sum over the cases of v v', v being a case's values in those columns, times its factor.
    Matrix products(std::span<const Eigen::Index> columns, const Eigen::Ref<const Vector>& factors) const;
    /// Stores all the values of one case.
    void writeCase(std::size_t row, double* values) const;

private:
    RowBlock denseBlock() const { return {dense_, 0, dense_.rows(), dense_.width()}; }
    std::span<const Eigen::Index> onesOf(std::size_t row) const {
        return std::span(ones_).subspan(firstOne_[row], firstOne_[row + 1] - firstOne_[row]);
    }

    PaddedRows dense_;                       ///< The other predictors, scaled, and the 1 after them.
    std::vector<Eigen::Index> denseColumns_; ///< Where each column of `dense_` stands in a whole case.
    std::vector<Eigen::Index> ones_;         ///< The categories of each row, row after row.
    std::vector<std::size_t> firstOne_{0};   ///< Where each row starts in `ones_`.
    Vector absent_;                          ///< A category's scaled 0. It is 0 for the dense columns.
    Vector step_;                            ///< What a category's 1 adds to its scaled 0.
};

} // namespace ncv::inline learn
