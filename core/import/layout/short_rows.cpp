#include "core/import/layout/short_rows.h"

#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/names/statistics.h"
#include "core/table/grid.h"

#include <map>
#include <string_view>

namespace ncv::inline import {
namespace {

enum class CellKind { Missing, Text, Whole, Fraction };

CellKind kindOfCell(std::string_view text) {
    if (isMissing(text)) {
        return CellKind::Missing;
    }
    if (const auto number = PrintedNumber::read(text)) {
        return number->unit < 1 ? CellKind::Fraction : CellKind::Whole;
    }
    return CellKind::Text;
}

/// How many of the row's cells are of another kind than those of a full row, once it is moved right by `shift`.
std::size_t mismatches(const Grid& grid, std::size_t row, std::size_t fullRow, std::size_t shift) {
    std::size_t count = 0;
    for (std::size_t column = 0; column < grid.width(row); ++column) {
        const CellKind own = kindOfCell(grid.text(row, column));
        const CellKind above = kindOfCell(grid.text(fullRow, column + shift));
        if (own != above && own != CellKind::Missing && above != CellKind::Missing) {
            ++count;
        }
    }
    return count;
}

Grid shiftedCells(const Frame& frame, const std::map<std::size_t, std::size_t>& shifts) {
    const Grid& source = *frame.grid;
    Grid grid;
    for (const std::size_t row : frame.rows) {
        grid.startRow();
        const auto shift = shifts.find(row);
        for (std::size_t blank = 0; shift != shifts.end() && blank < shift->second; ++blank) {
            grid.add("", {source.origin(row, 0).line, 0});
        }
        for (std::size_t column = 0; column < source.width(row); ++column) {
            grid.add(source.text(row, column), source.origin(row, column));
        }
    }
    return grid;
}

} // namespace

void handleShortRows(Frame& frame) {
    const Grid& grid = *frame.grid;
    const std::size_t width = frame.names.size();
    if (!frame.hasHeader || grid.info.delimiter == 0 || frame.rows.empty() || grid.width(frame.rows.front()) != width) {
        return;
    }

    std::map<std::size_t, std::size_t> shifts;
    std::size_t fullRow = frame.rows.front();
    for (const std::size_t row : frame.rows) {
        if (grid.width(row) >= width) {
            fullRow = row;
            continue;
        }
        // A row that merely ends early, as that of a failed fold may, agrees as it lies.
        const std::size_t missing = width - grid.width(row);
        const std::size_t asItLies = mismatches(grid, row, fullRow, 0);
        const std::size_t ifMoved = mismatches(grid, row, fullRow, missing);
        if (asItLies > 0 && ifMoved == 0) {
            shifts[row] = missing;
        } else if (ifMoved < asItLies && !frame.defect) {
            frame.defect = Diagnostic::refusal("too_few_cells",
                                               cat("The row has ", grid.width(row), " cells, but the header has ",
                                                   width, ", and it is not clear which are missing."),
                                               {"Give it an empty cell for each."}, grid.placeOfRow(row));
        }
    }
    if (!shifts.empty()) {
        frame = rebuilt(frame, shiftedCells(frame, shifts), frame.names);
    }
}

} // namespace ncv::inline import
