#pragma once

#include "core/learn/algebra/kernels.h"
#include "core/learn/algebra/matrix.h"

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace ncv {

/// Rows in which most values are the lowest of their column, as those of scaled categories are. Each is kept as what it
/// adds to the row of lowest values.
class SparseRows {
public:
    /// Absent if too few values are the lowest for it to pay.
    static std::optional<SparseRows> of(const PaddedRows& rows);

    /// The sum over the rows of v v', v being a row's values in those columns, times its factor.
    Matrix products(std::span<const Eigen::Index> columns, const Eigen::Ref<const Vector>& factors) const;

private:
    struct Entry {
        Eigen::Index column = 0;
        double excess = 0;
    };

    Vector lowest_;
    std::vector<std::vector<Entry>> rows_;
};

} // namespace ncv
