#pragma once

#include "core/base/diagnostic.h"
#include "core/learn/data/data_column.h"

#include <optional>

namespace ncv::inline learn {

/// Takes out the rows that sum up others and are no cases, and gives a note that names them.
std::optional<Diagnostic> dropTotalRows(DataTable& table);

} // namespace ncv::inline learn
