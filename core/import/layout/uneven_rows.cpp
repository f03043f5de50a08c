#include "core/import/layout/fold_rows.h"

#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/layout/sections.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/statistics.h"
#include "core/import/names/vocabulary.h"
#include "core/table/grid.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>

namespace ncv::inline import {
namespace {

/// One past the row's last filled cell.
std::size_t filledWidth(const Grid& grid, std::size_t row) {
    std::size_t width = grid.width(row);
    while (width > 0 && grid.text(row, width - 1).empty()) {
        --width;
    }
    return width;
}

/// Hyperparameters that were written with commas but without quotation marks fall into several cells.
Frame withLastCellRejoined(const Frame& frame) {
    const Grid& source = *frame.grid;
    const std::size_t last = frame.names.size() - 1;

    Grid grid;
    for (const std::size_t row : frame.rows) {
        grid.startRow();
        for (std::size_t column = 0; column < last; ++column) {
            grid.add(source.text(row, column), source.origin(row, column));
        }

        std::string rejoined(source.text(row, last));
        const std::size_t width = filledWidth(source, row);
        for (std::size_t column = last + 1; column < width; ++column) {
            rejoined += cat(source.info.delimiter, " ", source.text(row, column));
        }
        grid.add(rejoined, source.origin(row, last));
    }
    return rebuilt(frame, std::move(grid), frame.names);
}

/// Whether every row has exactly one cell more than the header, and starts with a fold label of its own.
bool hasRowNames(const Frame& frame) {
    const Grid& grid = *frame.grid;
    std::set<std::string_view> labels;
    for (const std::size_t row : frame.rows) {
        const std::string_view label = grid.text(row, 0);
        if (grid.width(row) != frame.names.size() + 1 || !isFoldLabel(label)) {
            return false;
        }
        labels.insert(label);
    }
    return labels.size() == frame.rows.size();
}

/// Without any decimal mark in the cells, the extra cell may come from a decimal comma that split a number in two.
bool hasDecimalMark(const Frame& frame) {
    const auto hasMark = [](std::string_view cell) { return contains(cell, '.') || contains(cell, ','); };
    return std::ranges::any_of(
        frame.rows, [&](std::size_t row) { return std::ranges::any_of(filledCells(*frame.grid, row), hasMark); });
}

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

void handleLongRows(Frame& frame) {
    const Grid& grid = *frame.grid;
    if (!frame.hasHeader || grid.info.delimiter == 0) {
        return;
    }

    const std::size_t width = frame.names.size();
    const auto tooLong =
        std::ranges::find_if(frame.rows, [&](std::size_t row) { return filledWidth(grid, row) > width; });
    if (tooLong == frame.rows.end()) {
        return;
    }

    const bool endsInParams =
        understand(frame.names.back()).topic == Topic::Params && !looksNumeric(grid.text(*tooLong, width - 1));
    if (endsInParams) {
        frame = withLastCellRejoined(frame);
    } else if (hasRowNames(frame) && hasDecimalMark(frame)) {
        frame.names.insert(frame.names.begin(), ""); // R's write.table gives the row names no header.
    } else {
        frame.defect = Diagnostic::refusal(
            "too_many_cells",
            cat("The row has ", filledWidth(grid, *tooLong), " cells, but the header has ", width, "."),
            {"Put quotation marks around text or numbers that hold the separator."}, grid.placeOfRow(*tooLong));
    }
}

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
