#pragma once

#include "core/base/diagnostic.h"
#include "core/learn/data/column_uses.h"
#include "core/learn/data/data_file.h"

#include <optional>

namespace ncv {

/// Names the columns in which a number such as -999 lies so far from all others that it must stand for a missing value.
std::optional<Diagnostic> missingCodeNote(const DataFile& file, const ColumnUses& uses);

} // namespace ncv
