#include "core/import/layout/sections.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>

namespace ncv::inline import {
namespace {

bool isUnitsRow(const Grid& grid, std::size_t row) {
    return std::ranges::all_of(filledCells(grid, row),
                               [](std::string_view cell) { return isUnitOrType(cell) || isMissing(cell); });
}

/// The columns in which the first rows of data have something.
std::set<std::size_t> usedColumns(const Grid& grid, std::span<const std::size_t> body) {
    constexpr std::size_t sampledRows = 20;
    std::set<std::size_t> used;
    for (const std::size_t row : body.first(std::min(body.size(), sampledRows))) {
        for (std::size_t column = 0; column < grid.width(row); ++column) {
            if (!grid.text(row, column).empty()) {
                used.insert(column);
            }
        }
    }
    return used;
}

/// A lone cell is a title, unless the table has one column, or is narrow and the cell stands over its last column.
bool couldBeHeader(const Grid& grid, std::size_t row, const std::set<std::size_t>& used) {
    constexpr std::size_t narrowTable = 3; // Scores, beside up to two unnamed columns of labels.
    if (filledCells(grid, row).size() > 1 || used.size() == 1) {
        return true;
    }
    return used.size() <= narrowTable && !grid.text(row, *used.rbegin()).empty();
}

/// Whether the row is a line of a log, such as "[99] valid-rmse:4.07", which names neither columns nor a table.
bool isLineOfLog(const Grid& grid, std::size_t row) {
    const std::vector<std::string_view> cells = filledCells(grid, row);
    const std::size_t colon = cells.front().rfind(':');
    if (cells.size() != 1 || colon == std::string_view::npos) {
        return false;
    }
    const bool namesMetric = !understand(cells.front().substr(0, colon)).metric.empty();
    return namesMetric && cells.front().starts_with('[') && looksNumeric(trim(cells.front().substr(colon + 1)));
}

/// Whether the used columns all have different names. Several unnamed columns at the left, an index, are allowed.
bool namesAreDistinct(const std::vector<std::string>& names, const std::set<std::size_t>& used) {
    std::set<std::string_view> seen;
    for (const std::size_t column : used) {
        if (column >= names.size()) {
            break;
        }

        const bool continuesIndex = names[column].empty() && seen.size() == 1 && seen.contains("");
        const bool isNew = seen.insert(names[column]).second;
        if (!isNew && !continuesIndex) {
            return false;
        }
    }
    return true;
}

/// Puts the cells of `row` before the names. A merged cell has its text in the first of its columns only, so it also
/// applies to the blank cells on its right.
void addLevelAbove(std::vector<std::string>& names, const Grid& grid, std::size_t row) {
    std::string_view level;
    for (std::size_t column = 0; column < names.size(); ++column) {
        const std::string_view cell = grid.text(row, column);
        if (!cell.empty()) {
            level = cell;
        }

        std::string& name = names[column];
        if (name.empty()) {
            name = cell;
            continue;
        }
        // A level that stands over several columns is theirs, whatever they are called. Otherwise it is not the fold's.
        const bool isShared =
            !cell.empty() && (cell == grid.text(row, column + 1) || (column > 0 && cell == grid.text(row, column - 1)));
        if (!level.empty() && level != name && (isShared || understand(name).topic != Topic::Fold)) {
            name = cat(level, levelSeparator, name);
        }
    }
}

std::vector<std::string> namesIn(const Grid& grid, std::size_t row) {
    return transformed(indices(grid.width(row)),
                       [&](std::size_t column) { return std::string(grid.text(row, column)); });
}

/// pandas puts the index's names on a row of their own, under the header.
bool namesIndex(const Grid& grid, std::size_t row, const std::vector<std::string>& names) {
    const std::size_t filled = filledCells(grid, row).size();
    const bool isAtLeft = !grid.text(row, filled - 1).empty() && !grid.text(row, 0).empty();
    if (!isAtLeft || filled >= names.size()) {
        return false;
    }
    return names[filled - 1].empty() || countKnownNames(grid, row) == filled;
}

/// The row with the most known names, then with the most filled cells. Of equal rows, the last.
std::optional<std::size_t> findMainHeaderRow(const Grid& grid, std::span<const std::size_t> head,
                                             const std::set<std::size_t>& used) {
    std::optional<std::size_t> best;
    std::pair<std::size_t, std::size_t> bestRank;
    for (const std::size_t row : head) {
        // Above a single column, a title is as likely as the header to hold a known word.
        const std::size_t known = used.size() == 1 ? 0 : countKnownNames(grid, row);
        const std::size_t filled = filledCells(grid, row).size();
        const bool spansTable = 2 * filled >= used.size() || known > 0;
        const bool isCandidate = grid.info.hasHeaderRow || (couldBeHeader(grid, row, used) && spansTable);
        if (!isCandidate || (best && isUnitsRow(grid, row))) {
            continue;
        }

        const std::pair rank(known, filled);
        if (rank >= bestRank) {
            best = row;
            bestRank = rank;
        }
    }
    return best;
}

/// Takes names from a row below the main header row: those of the index, or a lower level. False if it has neither.
bool takeNamesFromRowBelow(Header& header, const Grid& grid, std::size_t row, const std::set<std::size_t>& used) {
    if (isUnitsRow(grid, row)) {
        return false;
    }

    const std::vector<std::string_view> cells = filledCells(grid, row);
    // A browser does not copy the empty corner above the index, so there the header starts too far left.
    const bool lacksCorner = header.names.size() + cells.size() == *used.rbegin() + 1 && !header.names.front().empty();
    if (lacksCorner && !grid.text(row, 0).empty() && !grid.text(row, cells.size() - 1).empty()) {
        header.names.insert(header.names.begin(), cells.begin(), cells.end());
        return true;
    }
    if (namesIndex(grid, row, header.names)) {
        std::ranges::copy(cells, header.names.begin());
        return true;
    }
    if (cells.size() > 1 && !namesAreDistinct(header.names, used)) {
        header.names = namesIn(grid, row);
        addLevelAbove(header.names, grid, *header.row);
        return true;
    }
    return false;
}

/// The row directly above the main header row is an upper level of names, or else a remark such as "Author, X".
/// It is a remark if the names are distinct without it and both rows start at the table's left edge.
void takeRowAbove(Header& header, const Grid& grid, std::size_t row, const std::set<std::size_t>& used) {
    const std::size_t left = *used.begin();
    const bool bothStartAtLeft = !grid.text(row, left).empty() && !grid.text(*header.row, left).empty();
    if (bothStartAtLeft && namesAreDistinct(header.names, used)) {
        header.skippedRows.push_back(row);
    } else {
        addLevelAbove(header.names, grid, row);
    }
}

/// Records a row that names no columns: a title, a remark or units.
void skipRow(Header& header, const Grid& grid, std::size_t row) {
    const std::vector<std::string_view> cells = filledCells(grid, row);
    if (cells.size() == 1 && !namesRepeat(header.heading) && !isLineOfLog(grid, row)) {
        header.heading = cells.front();
    }
    if (!isUnitsRow(grid, row)) {
        header.skippedRows.push_back(row);
    }
}

} // namespace

Header readHeader(const Grid& grid, std::span<const std::size_t> head, std::span<const std::size_t> body) {
    constexpr std::size_t mostRows = 30; // Text further from the data is no part of its header.
    head = head.last(std::min(head.size(), mostRows));
    const std::set<std::size_t> used = usedColumns(grid, body);

    Header header{.row = findMainHeaderRow(grid, head, used)};
    if (header.row) {
        header.names = namesIn(grid, *header.row);
    }

    std::optional<std::size_t> rowAbove;
    for (const std::size_t row : head) {
        if (row == header.row) {
            continue;
        }
        const bool isBelow = header.row && row > *header.row;
        if (isBelow && takeNamesFromRowBelow(header, grid, row, used)) {
            continue;
        }

        const bool isDirectlyAbove = row + 1 == header.row;
        if (isDirectlyAbove && couldBeHeader(grid, row, used) && used.size() > 1 && !isLineOfLog(grid, row)) {
            rowAbove = row;
        } else {
            skipRow(header, grid, row);
        }
    }

    // This comes last, because the rows below may have made the names distinct.
    if (rowAbove) {
        takeRowAbove(header, grid, *rowAbove, used);
    }
    return header;
}

} // namespace ncv::inline import
