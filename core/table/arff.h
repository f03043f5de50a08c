#pragma once

#include "core/table/grid.h"

#include <optional>
#include <string_view>

namespace ncv::inline table {

/// Weka's and OpenML's format, as a grid whose first row has the attributes' names. Absent for any other text.
std::optional<Grid> readArff(std::string_view text);

} // namespace ncv::inline table
