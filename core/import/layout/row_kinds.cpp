#include "core/import/layout/sections.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/study/fold_labels.h"
#include "core/table/number_cells.h"

#include <algorithm>
#include <cstdint>
#include <optional>

namespace ncv::inline import {
namespace {

/// Whether the text begins with a decimal fraction. "0.85 ± 0.02" and "0.9x1" are not numbers, but they are data.
bool startsLikeScore(std::string_view text) {
    if (text.starts_with('-')) {
        text.remove_prefix(1);
    }
    const std::size_t mark = text.find_first_not_of("0123456789");
    if (mark == 0 || mark == std::string_view::npos) {
        return false;
    }
    return contains(".,", text[mark]) && mark + 1 < text.size() && isDigit(text[mark + 1]);
}

bool holdsScores(std::string_view cell) {
    constexpr std::size_t shortestList = 9; // "[0.8,0.9]"
    if (startsLikeScore(cell)) {
        return true;
    }
    return cell.size() >= shortestList && contains(cell, '.') && bracketedNumbers(cell);
}

bool isKnownName(std::string_view cell) {
    constexpr std::size_t sentenceLength = 60; // Such a cell is prose, whatever words it has.
    if (cell.size() >= sentenceLength) {
        return false;
    }
    if (isFoldLabel(cell)) {
        return true;
    }
    const Topic topic = understand(cell).topic;
    return topic != Topic::Unknown && topic != Topic::Index && !isUnitOrType(cell);
}

/// The whole numbers first, first + 1, and so on.
struct Numbering {
    std::int64_t first = 0;
    std::int64_t count = 0;
};

/// Absent unless the row has numbers and they count up in steps of one, from 0 or 1. Text cells are passed over.
std::optional<Numbering> numberingOf(const Grid& grid, std::size_t row) {
    Numbering numbering;
    for (std::size_t column = 0; column < grid.width(row); ++column) {
        const std::string_view text = grid.text(row, column);
        if (!looksNumeric(text)) {
            continue;
        }
        if (contains(text, '.')) {
            return std::nullopt;
        }

        const auto number = labelNumber(text);
        if (numbering.count == 0) {
            numbering.first = number.value_or(0);
        }
        if (numbering.first > 1 || number != numbering.first + numbering.count) {
            return std::nullopt;
        }
        ++numbering.count;
    }

    if (numbering.count == 0) {
        return std::nullopt;
    }
    return numbering;
}

/// The next row that is not blank, or else the grid's last row.
std::size_t nextFilledRow(const Grid& grid, std::size_t row) {
    std::size_t next = row + 1;
    while (next + 1 < grid.rows() && filledCells(grid, next).empty()) {
        ++next;
    }
    return next;
}

} // namespace

std::vector<std::string_view> filledCells(const Grid& grid, std::size_t row) {
    std::vector<std::string_view> cells;
    for (std::size_t column = 0; column < grid.width(row); ++column) {
        if (!grid.text(row, column).empty()) {
            cells.push_back(grid.text(row, column));
        }
    }
    return cells;
}

namespace {

/// "Fold 1" alone is a fold that failed, unless it is set apart from the rows above and has no scores directly below.
bool isFoldHeading(const Grid& grid, std::size_t row, std::string_view cell) {
    if (!isFoldLabel(cell) || row + 1 == grid.rows() || (row > 0 && !filledCells(grid, row - 1).empty())) {
        return false;
    }
    return std::ranges::none_of(filledCells(grid, row + 1), looksNumeric);
}

} // namespace

RowKind kindOfRow(const Grid& grid, std::size_t row) {
    for (std::size_t column = 0; column < grid.width(row); ++column) {
        if (looksNumeric(grid.text(row, column))) {
            return RowKind::Data;
        }
    }

    const std::vector<std::string_view> cells = filledCells(grid, row);
    if (cells.empty()) {
        return RowKind::Blank;
    }
    if (std::ranges::all_of(cells, isEllipsis)) {
        return RowKind::Elided;
    }
    if (cells.size() == 1 && (namesRepeat(cells.front()) || isFoldHeading(grid, row, cells.front()))) {
        return RowKind::Lone;
    }
    // A row with several fold labels is a header, with the folds running across.
    if (std::ranges::any_of(cells, holdsScores) || std::ranges::count_if(cells, isFoldLabel) == 1) {
        return RowKind::Data;
    }
    return cells.size() == 1 ? RowKind::Lone : RowKind::Words;
}

std::size_t countKnownNames(const Grid& grid, std::size_t row) {
    constexpr std::size_t sampledCells = 100;
    std::vector<std::string_view> cells = filledCells(grid, row);
    cells.resize(std::min(cells.size(), sampledCells));
    return static_cast<std::size_t>(std::ranges::count_if(cells, isKnownName));
}

bool isNumberedHeader(const Grid& grid, std::size_t row) {
    const auto numbering = numberingOf(grid, row);
    if (!numbering || row + 1 == grid.rows()) {
        return false;
    }

    // One or two numbers count up by chance, so they also need a first cell that is not a number.
    const std::string_view corner = grid.text(row, 0);
    const bool isPandasHeader = numbering->first == 0 && corner.empty();
    const bool isPairAfterLabel = numbering->count == 2 && !looksNumeric(corner);
    if (numbering->count <= 2 && !isPairAfterLabel && !isPandasHeader) {
        return false;
    }

    // Under pandas' ", 0" the index starts at 0, even if the first fold failed and has no score.
    const std::size_t next = nextFilledRow(grid, row);
    if (isPandasHeader && grid.text(next, 0) == "0") {
        return true;
    }
    return std::ranges::any_of(filledCells(grid, next), startsLikeScore);
}

} // namespace ncv::inline import
