#pragma once

#include "core/read/formats/grid.h"

namespace ncv {

/// Refuses the old .xls format.
bool isWorkbook(std::string_view bytes);
/// Tells the format by content, and lets its reader make a grid of each sheet or table.
std::vector<Grid> readGrids(std::string bytes);

} // namespace ncv
