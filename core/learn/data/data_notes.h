#pragma once

#include "core/base/diagnostic.h"
#include "core/learn/data/column_uses.h"
#include "core/learn/data/data_file.h"
#include "core/learn/data/encoded_data.h"
#include "core/learn/splits/row_set.h"

#include <cstddef>
#include <span>
#include <vector>

namespace ncv::inline learn {

/// A column with a name such as "outcome", or else the last that could be predicted.
std::size_t likelyTarget(const DataFile& file);

/// What was done to the table, and what in its columns may make a run's scores mislead.
std::vector<Diagnostic> dataNotes(const DataFile& file, const ColumnUses& uses, const EncodedData& data);

/// What can make an estimate worthless: equal rows on both sides of a split, rows in order of time, and few events.
/// `heldOut` has the rows of each outer fold of the first repeat.
std::vector<Diagnostic> validityNotes(const DataFile& file, const ColumnUses& uses, const EncodedData& data,
                                      std::span<const RowSet> heldOut);

} // namespace ncv::inline learn
