#pragma once

#include "core/table/grid.h"

#include <string>
#include <vector>

namespace ncv {

/// Tells the format of a text by its content, and lets its reader make a grid of each table.
std::vector<Grid> readGrids(std::string decoded);

} // namespace ncv
