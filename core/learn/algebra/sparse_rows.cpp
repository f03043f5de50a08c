#include "core/learn/algebra/sparse_rows.h"

namespace ncv {

std::optional<SparseRows> SparseRows::of(const PaddedRows& rows) {
    constexpr std::size_t leastValuesPerEntry = 8;
    const auto width = static_cast<Eigen::Index>(rows.width());
    SparseRows sparse;
    sparse.lowest_ = Eigen::Map<const Vector>(rows.row(0), width);
    for (std::size_t row = 1; row < rows.rows(); ++row) {
        sparse.lowest_ = sparse.lowest_.cwiseMin(Eigen::Map<const Vector>(rows.row(row), width));
    }

    std::size_t entries = 0;
    for (std::size_t row = 0; row < rows.rows(); ++row) {
        std::vector<Entry>& own = sparse.rows_.emplace_back();
        for (Eigen::Index column = 0; column < width; ++column) {
            if (const double excess = rows.row(row)[column] - sparse.lowest_[column]; excess != 0) {
                own.push_back({column, excess});
            }
        }
        entries += own.size();
        if (entries * leastValuesPerEntry > rows.rows() * rows.width()) {
            return std::nullopt;
        }
    }
    return sparse;
}

// With v = f (l + e), the sum is that of f² e e', plus s l' + l s' + t l l', where s sums f² e and t sums f².
Matrix SparseRows::products(std::span<const Eigen::Index> columns, const Eigen::Ref<const Vector>& factors) const {
    const Eigen::Index size = std::ssize(columns);
    std::vector<Eigen::Index> placeOf(lowest_.size(), -1);
    Vector lowest(size);
    for (Eigen::Index place = 0; place < size; ++place) {
        placeOf[columns[place]] = place;
        lowest[place] = lowest_[columns[place]];
    }

    Matrix products = Matrix::Zero(size, size);
    Vector sums = Vector::Zero(size);
    std::vector<Entry> own;
    for (Eigen::Index row = 0; row < factors.size(); ++row) {
        own.clear();
        for (const Entry& entry : rows_[row]) {
            if (placeOf[entry.column] >= 0) {
                own.push_back({placeOf[entry.column], factors[row] * entry.excess});
            }
        }
        for (const Entry& first : own) {
            sums[first.column] += factors[row] * first.excess;
            for (const Entry& second : own) {
                products(second.column, first.column) += first.excess * second.excess;
            }
        }
    }

    const Vector totals = sums + factors.squaredNorm() * lowest;
    for (Eigen::Index column = 0; column < size; ++column) {
        products.col(column) += lowest[column] * totals + sums[column] * lowest;
    }
    return products;
}

} // namespace ncv
