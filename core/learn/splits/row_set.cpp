#include "core/learn/splits/row_set.h"

#include <algorithm>

namespace ncv::inline learn {

RowSet allRows(const EncodedData& data) {
    return indexList<std::uint32_t>(data.rows());
}

RowSet spreadRows(const EncodedData& data) {
    constexpr std::size_t mostRows = 1000;
    RowSet rows;
    const std::size_t count = std::min(data.rows(), mostRows);
    for (std::size_t index = 0; index < count; ++index) {
        rows.push_back(static_cast<std::uint32_t>(index * data.rows() / count));
    }
    return rows;
}

std::vector<std::size_t> classSizes(const EncodedData& data, const RowSet& rows) {
    std::vector<std::size_t> sizes(data.outcome.labels.size());
    for (const std::uint32_t row : rows) {
        ++sizes[data.classAt(row)];
    }
    return sizes;
}

bool hasSeveralClasses(const EncodedData& data, const RowSet& rows) {
    return std::ranges::any_of(rows, [&](std::uint32_t row) {
        return data.outcome.hasLabels() ? data.classAt(row) != data.classAt(rows.front())
                                        : data.y[row] != data.y[rows.front()];
    });
}

} // namespace ncv::inline learn
