#pragma once

#include "core/table/grid.h"

#include <cstddef>
#include <string_view>
#include <vector>

namespace ncv {

/// Refuses the old .xls format.
bool isWorkbook(std::string_view bytes);

/// A grid for each sheet. `limit` bounds the bytes unzipped.
std::vector<Grid> readXlsx(std::string_view bytes, std::size_t limit);

} // namespace ncv
