#pragma once

#include "core/learn/data/encoded_data.h"

#include <cstddef>
#include <cstdint>
#include <random>
#include <string_view>
#include <vector>

namespace ncv {

/// Rows of a dataset, in ascending order.
using RowSet = std::vector<std::uint32_t>;

/// Cuts `rows` into folds exactly as scikit-learn's shuffled KFold, StratifiedKFold or GroupKFold does with the
/// same seed. Refuses if there are too few rows, rows of a class, or groups; `level` is "outer" or "inner".
std::vector<RowSet> makeFolds(const EncodedData& data, const RowSet& rows, std::size_t count, std::mt19937& random,
                              std::string_view level);
bool hasBothClasses(const EncodedData& data, const RowSet& rows);
RowSet allRows(const EncodedData& data);
/// `leftOut` must be among `rows`.
RowSet allBut(const RowSet& rows, const RowSet& leftOut);

} // namespace ncv
