#pragma once

#include "core/read/grid.h"

namespace ncv {

/// Tells the format by content, and lets its reader make a grid of each sheet or table.
std::vector<Grid> readGrids(std::string bytes);

} // namespace ncv
