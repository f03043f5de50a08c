#pragma once

#include "core/learn/data/column_uses.h"
#include "core/learn/data/data_file.h"
#include "core/learn/data/encoded_data.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

// The rows that must stay on one side of every split.

namespace ncv::inline learn {

/// Gives the rows their groups. The order of the groups decides the folds: by exact value if all are numbers, and
/// otherwise by their text in lower case.
void groupRowsBy(const DataFile& file, std::size_t column, EncodedData& data);

/// For each row, a number that only its exact copies share, counted from 0. Absent unless far more rows are equal than
/// chance gives: with a few columns of few values, different cases are equal by chance, and that does no harm.
std::optional<std::vector<std::uint32_t>> findCopies(const DataFile& file, const ColumnUses& uses,
                                                     const EncodedData& data);

} // namespace ncv::inline learn
