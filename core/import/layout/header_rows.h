#pragma once

#include "core/table/grid.h"

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace ncv::inline import {

struct Header {
    std::vector<std::string> names; ///< By column of the grid.
    std::optional<std::size_t> row; ///< The main header row, if there is one.
    std::string heading;            ///< The title nearest to the data.
    std::vector<std::size_t> skippedRows;
};

/// Makes column names of the text rows above a table: titles, one or more header rows, and units.
Header readHeader(const Grid& grid, std::span<const std::size_t> head, std::span<const std::size_t> body);

} // namespace ncv::inline import
