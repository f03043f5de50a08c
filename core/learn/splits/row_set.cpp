#include "core/learn/splits/row_set.h"

#include "core/learn/data/encoded_data.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace ncv {

RowSet allRows(const EncodedData& data) {
    RowSet rows(data.rows());
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

std::vector<std::size_t> classSizes(const EncodedData& data, const RowSet& rows) {
    std::vector<std::size_t> sizes(data.classes.size());
    for (const std::uint32_t row : rows) {
        ++sizes[data.classAt(row)];
    }
    return sizes;
}

bool hasSeveralClasses(const EncodedData& data, const RowSet& rows) {
    return std::ranges::any_of(rows, [&](std::uint32_t row) { return data.y[row] != data.y[rows.front()]; });
}

} // namespace ncv
