#include "core/import/layout/row_kinds.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/study/fold_labels.h"
#include "core/table/number_lists.h"

#include <algorithm>
#include <cstdint>
#include <optional>

namespace ncv {
namespace {

/// "0.85 ± 0.02" and "0.9x1" are no numbers, but no names either.
bool startsLikeScore(std::string_view text) {
    const std::size_t digit = text.starts_with('-') ? 1 : 0;
    const std::size_t mark = text.find_first_not_of("0123456789", digit);
    return mark != std::string_view::npos && mark > digit && mark + 1 < text.size() && contains(".,", text[mark]) &&
           isDigit(text[mark + 1]);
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
    const auto holdsScores = [](std::string_view cell) {
        return startsLikeScore(cell) || (cell.size() > 8 && contains(cell, '.') && bracketedNumbers(cell));
    };
    if (std::ranges::any_of(cells, holdsScores) || std::ranges::count_if(cells, isFoldLabel) == 1) {
        return RowKind::Data;
    }
    return cells.size() == 1 ? RowKind::Lone : RowKind::Words;
}

std::size_t knownNames(const Grid& grid, std::size_t row) {
    std::vector<std::string_view> cells = filledCells(grid, row);
    cells.resize(std::min<std::size_t>(cells.size(), 100));
    return static_cast<std::size_t>(std::ranges::count_if(cells, [](std::string_view cell) {
        const Topic topic = understand(cell).topic;
        return cell.size() < 60 &&
               (isFoldLabel(cell) || (topic != Topic::Unknown && topic != Topic::Index && !isUnitOrType(cell)));
    }));
}

bool isNumberedHeader(const Grid& grid, std::size_t row) {
    std::int64_t count = 0;
    std::int64_t first = 0;
    for (std::size_t column = 0; column < grid.width(row); ++column) {
        const std::string_view text = grid.text(row, column);
        if (!looksNumeric(text)) {
            continue;
        }
        const auto number = contains(text, '.') ? std::nullopt : labelNumber(text);
        first = count == 0 ? number.value_or(0) : first;
        if (first > 1 || number != first + count++) {
            return false;
        }
    }
    if (row + 1 == grid.rows() || count == 0) {
        return false;
    }
    const bool hasCorner = !looksNumeric(grid.text(row, 0));
    const bool plausible = count > 2 || (hasCorner && (count == 2 || (first == 0 && grid.text(row, 0).empty())));
    std::size_t next = row + 1;
    while (plausible && next + 1 < grid.rows() && filledCells(grid, next).empty()) {
        ++next;
    }
    // Under pandas' ", 0" the index starts at 0, even if the first fold failed.
    const bool startsIndex = first == 0 && grid.text(row, 0).empty() && grid.text(next, 0) == "0";
    return plausible && (startsIndex || std::ranges::any_of(filledCells(grid, next), startsLikeScore));
}

} // namespace ncv
