#include "core/table/markup/html_table.h"

#include "core/base/text.h"

#include <algorithm>
#include <utility>

namespace ncv::inline table {

void HtmlTable::startRow() {
    endRow();
    isInRow_ = true;
}

void HtmlTable::startCell(Cell cell) {
    endCell();
    cell_ = std::move(cell);
}

void HtmlTable::endCell() {
    if (!cell_) {
        return;
    }
    const Cell cell = *std::exchange(cell_, std::nullopt);
    while (nextColumn_ < rowsCovered_.size() && rowsCovered_[nextColumn_] > 0) {
        ++nextColumn_;
    }

    const Origin origin = originAt(cell.line, nextColumn_ + 1);
    // libxml2 knows the entities of HTML 4, which lacks the one that marks rows left out of a print.
    std::string text =
        withSingleSpaces(replaceAll(reader_.read(cell.text, grid_.info.findings, origin), "&vellip;", "⋮"));
    isInRow_ = true;
    rowLostText_ = rowLostText_ || !cell.text.isPlain();
    if (cell.columns == 0) {
        return;
    }

    // As wide as a spreadsheet: further spans would only cost memory.
    constexpr std::size_t widestTable = 16384;
    const std::size_t columns = nextColumn_ < widestTable ? cell.columns : 1;
    rowsCovered_.resize(std::max(rowsCovered_.size(), nextColumn_ + columns));
    std::fill_n(rowsCovered_.begin() + static_cast<std::ptrdiff_t>(nextColumn_), columns, cell.rows);
    while (row_.size() < nextColumn_ + columns) {
        row_.push_back({.origin = originAt(cell.line, row_.size() + 1)});
    }
    row_[nextColumn_].text = std::move(text);
    nextColumn_ += columns;
}

void HtmlTable::endRow() {
    endCell();
    if (!isInRow_) {
        return;
    }
    // A row that is hidden or struck out as a whole leaves no gap in the table.
    const bool isBlank = std::ranges::all_of(row_, [](const PlacedText& cell) { return trim(cell.text).empty(); });
    if (!isBlank || !rowLostText_) {
        grid_.startRow();
        for (const PlacedText& cell : row_) {
            grid_.add(cell.text, cell.origin);
        }
    }

    for (std::size_t& rows : rowsCovered_) {
        if (rows > 0) {
            --rows;
        }
    }
    while (!rowsCovered_.empty() && rowsCovered_.back() == 0) {
        rowsCovered_.pop_back();
    }
    row_.clear();
    nextColumn_ = 0;
    isInRow_ = false;
    rowLostText_ = false;
}

void HtmlTable::endSection() {
    endRow();
    rowsCovered_.clear();
}

Grid HtmlTable::finish() {
    endRow();
    return std::move(grid_);
}

} // namespace ncv::inline table
