#pragma once

#include "core/base/diagnostic.h"
#include "core/learn/data/column_uses.h"
#include "core/learn/data/data_file.h"
#include "core/learn/data/encoded_data.h"

#include <cstddef>
#include <vector>

namespace ncv::inline learn {

/// A column with a name such as "outcome", or else the last that could be predicted.
std::size_t likelyTarget(const DataFile& file);

/// What was done to the table, and what in its columns may make a run's scores mislead.
std::vector<Diagnostic> dataNotes(const DataFile& file, const ColumnUses& uses, const EncodedData& data);

} // namespace ncv::inline learn
