#include "core/table/workbook/sheet.h"

#include "core/base/omission.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <string_view>
#include <utility>

namespace ncv::inline table {
namespace {

/// A range that has begun, with the text of its first cell.
struct OpenRange {
    CellRange range;
    std::string_view text;
};

using OpenRanges = std::map<std::uint32_t, OpenRange>; // By their first column.

/// Null for a cell that is in no range, or is the first of one.
const OpenRange* rangeCovering(const OpenRanges& ranges, Origin cell) {
    const auto after = ranges.upper_bound(cell.column);
    if (after == ranges.begin()) {
        return nullptr;
    }
    const OpenRange& open = std::prev(after)->second;
    const bool isFirst = cell.line == open.range.first.line && cell.column == open.range.first.column;
    const bool isInside = cell.line <= open.range.last.line && cell.column <= open.range.last.column;
    return isInside && !isFirst ? &open : nullptr;
}

/// Opens a range, in place of those that had its columns in earlier rows.
void openRange(OpenRanges& ranges, const OpenRange& open) {
    ranges.erase(ranges.lower_bound(open.range.first.column), ranges.upper_bound(open.range.last.column));
    ranges[open.range.first.column] = open;
}

} // namespace

Grid withMergedCells(Grid grid, std::vector<CellRange> ranges, SheetContent content) {
    std::erase_if(ranges, [](const CellRange& range) {
        return range.first.column == 0 || range.last.column < range.first.column;
    });
    if (ranges.empty()) {
        return grid;
    }
    std::ranges::sort(ranges, {}, [](const CellRange& range) { return range.first.line; });

    Grid merged;
    merged.info = std::move(grid.info);
    OpenRanges open;
    auto next = ranges.begin();
    for (std::size_t row = 0; row < grid.rows(); ++row) {
        merged.startRow();
        const std::uint32_t line = grid.origin(row, 0).line;
        if (grid.width(row) == 0) {
            continue;
        }
        for (; next != ranges.end() && next->first.line <= line; ++next) {
            openRange(open, {*next, next->first.line == line ? grid.text(row, next->first.column - 1) : ""});
        }
        std::erase_if(open, [&](const auto& entry) { return entry.second.range.last.line < line; });

        const bool fillsDown = content == SheetContent::Data && !open.empty();
        const std::size_t width = std::max<std::size_t>(grid.width(row), fillsDown ? open.rbegin()->first : 0);
        for (std::size_t column = 0; column < width; ++column) {
            const Origin origin = originAt(line, column + 1);
            std::string_view text = grid.text(row, column);
            if (const OpenRange* covering = rangeCovering(open, origin)) {
                if (!text.empty() && text != covering->text) {
                    merged.info.findings.dismiss(OmissionReason::Hidden, "values under merged cells", text, origin);
                }
                const bool repeatsValue =
                    text == covering->text || (fillsDown && origin.column == covering->range.first.column);
                text = repeatsValue ? covering->text : "";
            }
            merged.add(text, origin);
        }
    }
    return merged;
}

} // namespace ncv::inline table
