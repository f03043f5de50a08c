#pragma once

#include "core/table/grid.h"

#include <string_view>
#include <vector>

namespace ncv::inline table {

/// A grid for each tabular environment, or for bare rows with & and \\. Empty if there are none.
std::vector<Grid> readLatex(std::string_view text);

} // namespace ncv::inline table
