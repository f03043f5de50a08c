#pragma once

#include "core/base/diagnostic.h"
#include "core/learn/data/column_uses.h"
#include "core/learn/data/data_file.h"
#include "core/learn/data/encoded_data.h"
#include "core/learn/splits/row_set.h"

#include <span>
#include <vector>

namespace ncv::inline learn {

/// What can make an estimate worthless: equal rows on both sides of a split, rows in order of time, and few events.
/// `heldOut` has the rows of each outer fold of the first repeat.
std::vector<Diagnostic> validityNotes(const DataFile& file, const ColumnUses& uses, const EncodedData& data,
                                      std::span<const RowSet> heldOut);

} // namespace ncv::inline learn
