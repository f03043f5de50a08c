#pragma once

#include "core/learn/data/encoded_data.h"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace ncv::inline learn {

/// Rows of a data set, in ascending order.
using RowSet = std::vector<std::uint32_t>;

RowSet allRows(const EncodedData& data);

/// Up to a thousand rows, evenly spread, which are enough to tell what holds for nearly all.
RowSet spreadRows(const EncodedData& data);

/// The number of rows of each class.
std::vector<std::size_t> classSizes(const EncodedData& data, const RowSet& rows);

bool hasSeveralClasses(const EncodedData& data, const RowSet& rows);

} // namespace ncv::inline learn
