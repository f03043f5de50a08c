#pragma once

#include "core/table/grid.h"

#include <cstddef>
#include <optional>
#include <span>
#include <string>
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

/// Text rows, then the rows under them.
struct GridSection {
    std::vector<std::size_t> head;
    std::vector<std::size_t> body;
    std::vector<std::size_t> trailing; ///< Footnotes after the last row of data.
    std::optional<std::size_t> elided; ///< The first row such as "...", which stands for rows that a printer left out.
};

/// Cuts a grid wherever text interrupts the data and is not itself a fold.
std::vector<GridSection> sectionsOf(const Grid& grid);

struct Header {
    std::vector<std::string> names; ///< By column of the grid.
    std::optional<std::size_t> row; ///< The main header row, if there is one.
    std::string heading;            ///< The title nearest to the data.
    std::vector<std::size_t> skippedRows;
};

/// Makes column names of the text rows above a table: titles, one or more header rows, and units.
Header readHeader(const Grid& grid, std::span<const std::size_t> head, std::span<const std::size_t> body);

} // namespace ncv::inline import
