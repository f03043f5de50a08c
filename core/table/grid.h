#pragma once

#include "core/base/numbers.h"
#include "core/base/place.h"
#include "core/table/findings.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline table {

/// What a reader learnt beside the cells.
struct GridInfo {
    std::string name;                ///< The sheet's name, if the source has sheets.
    bool isHidden = false;           ///< A hidden sheet is read only if it is named, or alone.
    std::optional<DecimalMark> mark; ///< What the format suggests for numbers that could have either.
    bool hasHeaderRow = false;       ///< The reader knows that the first row is the header, and the rest are data.
    char delimiter = 0;
    /// The columns that the source declares categories, even if their values are numbers.
    std::set<std::size_t> categoryColumns;
    Findings findings;
};

/// Rows of text cells, each knowing where it came from. Rows may differ in length.
class Grid {
public:
    GridInfo info;

    /// Refuses to pass the limit on rows.
    void startRow();
    void add(std::string_view text, Origin origin);
    void addRow(const std::vector<std::string>& cells, std::size_t line);

    std::size_t rows() const { return rowStarts_.size(); }
    std::size_t width(std::size_t row) const {
        const std::size_t end = row + 1 < rows() ? rowStarts_[row + 1] : cells_.size();
        return end - rowStarts_[row];
    }
    /// Trimmed, and empty beyond the row's end.
    std::string_view text(std::size_t row, std::size_t column) const {
        if (column >= width(row)) {
            return {};
        }
        const std::size_t index = rowStarts_[row] + column;
        const std::size_t begin = index == 0 ? 0 : cells_[index - 1].end;
        return {text_.data() + begin, cells_[index].end - begin};
    }
    Origin origin(std::size_t row, std::size_t column) const;
    Place place(std::size_t row, std::size_t column) const;
    Place placeOfRow(std::size_t row) const;

private:
    struct Slot {
        std::uint32_t end = 0; ///< Where the cell ends in `text_`. It starts where the one before it ends.
        Origin origin;
    };

    std::string text_; // One buffer, because a string for each cell would triple time and memory.
    std::vector<Slot> cells_;
    std::vector<std::size_t> rowStarts_;
};

/// Titles, headers and footers do not count against a limit.
constexpr std::size_t rowsAroundTable = 1000;

/// For a table of folds.
[[noreturn]] void refuseTooManyRows();

} // namespace ncv::inline table
