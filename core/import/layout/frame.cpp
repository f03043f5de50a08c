#include "core/import/layout/frame.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/study/fold_labels.h"
#include "core/table/number_lists.h"

#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>

namespace ncv {
namespace {

/// All rows and columns of a grid that has no header row.
Frame frameOf(Grid grid, std::vector<std::string> names) {
    Frame frame{.columns = std::vector<std::size_t>(names.size()),
                .rows = std::vector<std::size_t>(grid.rows()),
                .hasHeader = true};
    std::iota(frame.columns.begin(), frame.columns.end(), 0);
    std::iota(frame.rows.begin(), frame.rows.end(), 0);
    frame.names = std::move(names);
    frame.grid = std::make_shared<Grid>(std::move(grid));
    return frame;
}

} // namespace

Place Frame::placeOfColumn(std::size_t column) const {
    if (rows.empty()) {
        return {};
    }
    Place shared = place(0, column);
    const Place last = place(rows.size() - 1, column);
    if (shared.column != last.column) {
        shared.column.reset();
    }
    if (shared.line != last.line || shared.column) {
        shared.line.reset();
    }
    return shared;
}

std::string Frame::label(std::size_t column) const {
    return names[column].empty() ? cat("column ", column + 1) : replaceAll(names[column], "~", " ");
}

Frame rebuilt(const Frame& from, Grid grid, std::vector<std::string> names) {
    grid.info = from.grid->info;
    Frame frame = frameOf(std::move(grid), std::move(names));
    frame.title = from.title;
    frame.skipped = from.skipped;
    frame.notes = from.notes;
    frame.defect = from.defect;
    return frame;
}

ColumnContent contentOf(const Frame& frame, std::size_t column) {
    constexpr std::size_t enough = 2000; // Every cell is checked later, when it is read.
    ColumnContent content;
    for (std::size_t row = 0; row < frame.rows.size() && content.numbers + content.texts < enough; ++row) {
        const std::string_view text = frame.text(row, column);
        if (looksNumeric(text)) {
            const auto number = parseNumber(text, DecimalMark::Point);
            ++content.numbers;
            content.wholeNumbers += number && *number == std::floor(*number) && !contains(text, ',') ? 1U : 0U;
        } else if (!isMissing(text) && !isEllipsis(text)) {
            ++content.texts;
        }
    }
    return content;
}

bool isCounting(const Frame& frame, std::size_t column) {
    const auto first = frame.rows.empty() ? std::nullopt : labelNumber(frame.text(0, column));
    for (std::size_t row = 0; row < frame.rows.size(); ++row) {
        if (!first || *first > 1 || labelNumber(frame.text(row, column)) != *first + static_cast<std::int64_t>(row)) {
            return false;
        }
    }
    return frame.rows.size() > 1;
}

} // namespace ncv
