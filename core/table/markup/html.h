#pragma once

#include "core/table/grid.h"

#include <string_view>
#include <vector>

namespace ncv::inline table {

/// A grid for each table. Empty if the text is not HTML.
std::vector<Grid> readHtml(std::string_view text);

} // namespace ncv::inline table
