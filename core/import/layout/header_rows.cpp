#include "core/import/layout/header_rows.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/layout/row_kinds.h"
#include "core/import/names/vocabulary.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>

namespace ncv {
namespace {

bool isUnitsRow(const Grid& grid, std::size_t row) {
    return std::ranges::all_of(filledCells(grid, row),
                               [](std::string_view cell) { return isUnitOrType(cell) || isMissing(cell); });
}

/// The columns in which the first rows of data have something.
std::set<std::size_t> usedColumns(const Grid& grid, std::span<const std::size_t> body) {
    std::set<std::size_t> used;
    for (const std::size_t row : body.first(std::min<std::size_t>(body.size(), 20))) {
        for (std::size_t column = 0; column < grid.width(row); ++column) {
            if (!grid.text(row, column).empty()) {
                used.insert(column);
            }
        }
    }
    return used;
}

/// A lone cell is a title, unless the table has one column or the cell stands over its last.
bool couldBeHeader(const Grid& grid, std::size_t row, const std::set<std::size_t>& used) {
    return filledCells(grid, row).size() > 1 || used.size() == 1 ||
           (used.size() <= 3 && !grid.text(row, *used.rbegin()).empty());
}

bool namesAreDistinct(const std::vector<std::string>& names, const std::set<std::size_t>& used) {
    std::set<std::string_view> seen;
    return std::ranges::all_of(used, [&](std::size_t column) {
        const bool leading = seen.empty() || (seen.size() == 1 && seen.contains(""));
        return column >= names.size() || seen.insert(names[column]).second || (leading && names[column].empty());
    });
}

/// A merged cell has its text in the first of its columns only, so a level above spreads to the right.
void addLevelAbove(std::vector<std::string>& names, const Grid& grid, std::size_t row) {
    std::string_view spreading;
    for (std::size_t column = 0; column < names.size(); ++column) {
        const std::string_view own = grid.text(row, column);
        spreading = own.empty() ? spreading : own;
        if (names[column].empty()) {
            names[column] = own;
        } else if (!spreading.empty() && spreading != names[column] && understand(names[column]).topic != Topic::Fold) {
            names[column] = cat(spreading, levelSeparator, names[column]);
        }
    }
}

std::vector<std::string> namesIn(const Grid& grid, std::size_t row) {
    std::vector<std::string> names;
    for (std::size_t column = 0; column < grid.width(row); ++column) {
        names.emplace_back(grid.text(row, column));
    }
    return names;
}

/// pandas puts the index's names on a row of their own, under the header.
bool namesIndex(const Grid& grid, std::size_t row, const std::vector<std::string>& names) {
    const std::size_t filled = filledCells(grid, row).size();
    const bool atLeft = !grid.text(row, filled - 1).empty() && !grid.text(row, 0).empty();
    return atLeft && filled < names.size() && (names[filled - 1].empty() || knownNames(grid, row) == filled);
}

} // namespace

Header readHeader(const Grid& grid, std::span<const std::size_t> head, std::span<const std::size_t> body) {
    constexpr std::size_t mostRows = 30;
    head = head.last(std::min(head.size(), mostRows));
    const std::set<std::size_t> used = usedColumns(grid, body);
    Header header;
    std::pair<std::size_t, std::size_t> bestRank;
    for (const std::size_t row : head) {
        const std::pair rank(used.size() == 1 ? 0 : knownNames(grid, row), filledCells(grid, row).size());
        const bool spansTable = 2 * rank.second >= used.size() || rank.first > 0;
        if ((grid.info.hasHeaderRow || (couldBeHeader(grid, row, used) && spansTable)) &&
            !(header.row && isUnitsRow(grid, row)) && rank >= bestRank) {
            header.row = row;
            bestRank = rank;
        }
    }
    if (header.row) {
        header.names = namesIn(grid, *header.row);
    }
    std::vector<std::size_t> above;
    for (const std::size_t row : head) {
        if (row == header.row) {
            continue;
        }
        const bool below = header.row && row > *header.row;
        const std::vector<std::string_view> cells = filledCells(grid, row);
        if (below && !isUnitsRow(grid, row) && namesIndex(grid, row, header.names)) {
            std::ranges::copy(cells, header.names.begin());
        } else if (below && cells.size() > 1 && !isUnitsRow(grid, row) && !namesAreDistinct(header.names, used)) {
            header.names = namesIn(grid, row);
            addLevelAbove(header.names, grid, *header.row);
        } else if (header.row && row + 1 == *header.row && couldBeHeader(grid, row, used) && used.size() > 1) {
            above.push_back(row);
        } else {
            header.heading = cells.size() == 1 ? cells.front() : header.heading;
            if (!isUnitsRow(grid, row)) {
                header.skippedRows.push_back(row);
            }
        }
    }
    for (const std::size_t row : above) {
        // Above a header that needs no help, a row that starts at the left edge is a remark, such as "Author, X".
        const std::size_t left = *used.begin();
        if (namesAreDistinct(header.names, used) && !grid.text(row, left).empty() &&
            !grid.text(*header.row, left).empty()) {
            header.skippedRows.push_back(row);
        } else {
            addLevelAbove(header.names, grid, row);
        }
    }
    return header;
}

} // namespace ncv
