#pragma once

#include "core/table/grid.h"

#include <cstddef>
#include <string_view>
#include <vector>

namespace ncv::inline import {

enum class RowKind {
    Blank,
    Data,  ///< Has a number, a list of numbers or a fold's label
    Lone,  ///< One text cell: a title, a heading, a footnote, or the header of a single column
    Words, ///< Several text cells
    Elided ///< Stands for rows that a printer left out
};

RowKind kindOfRow(const Grid& grid, std::size_t row);
std::vector<std::string_view> filledCells(const Grid& grid, std::size_t row);
/// How many cells read as the name of a column that we know.
std::size_t countKnownNames(const Grid& grid, std::size_t row);
/// Whether the row is a header such as "model, 1, 2, 3" or pandas' ", 0". It looks like data, so the row below decides.
bool isNumberedHeader(const Grid& grid, std::size_t row);

} // namespace ncv::inline import
