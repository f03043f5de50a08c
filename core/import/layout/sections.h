#pragma once

#include "core/table/grid.h"

#include <cstddef>
#include <optional>
#include <vector>

namespace ncv::inline import {

/// Text rows, then the rows under them.
struct GridSection {
    std::vector<std::size_t> head;
    std::vector<std::size_t> body;
    std::vector<std::size_t> trailing; ///< Footnotes after the last row of data.
    std::optional<std::size_t> elided; ///< The first row such as "...", which stands for rows that a printer left out.
};

/// Cuts a grid wherever text interrupts the data and is not itself a fold.
std::vector<GridSection> sectionsOf(const Grid& grid);

} // namespace ncv::inline import
