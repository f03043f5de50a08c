#include "core/table/grid.h"

#include "core/base/cancellation.h"
#include "core/base/codes.h"
#include "core/base/limits.h"
#include "core/base/result.h"
#include "core/base/text.h"

namespace ncv::inline table {
namespace {} // namespace

void refuseTooManyRows() {
    throw Refusal(codes::pastLimit,
                  cat("The table has more than ", withThousands(limits::rows), " rows, which is the limit."),
                  {"A fold table has one row for each fold, not for each prediction. Predictions need columns with "
                   "names such as y_true and y_pred."});
}

void Grid::startRow() {
    refuseIfCancelled();
    if (rows() > limits::predictions + rowsAroundTable) {
        throw Refusal(codes::pastLimit,
                      cat("The table has more than ", withThousands(limits::predictions),
                          " rows, which is the limit even for predictions."),
                      {"Keep fewer models or repeats."});
    }
    rowStarts_.push_back(cells_.size());
}

void Grid::add(std::string_view text, Origin origin) {
    text_ += trim(text);
    // Lists and merged cells are spelled out, so a grid can outgrow its file.
    if (text_.size() + cells_.size() > 2 * limits::tableBytes) {
        throw Refusal(codes::pastLimit,
                      "With its lists and merged cells expanded, the table is far over the limit of 256 MiB.",
                      {"Remove the columns that are not needed."});
    }
    cells_.push_back({static_cast<std::uint32_t>(text_.size()), origin});
}

void Grid::addRow(const std::vector<std::string>& cells, std::size_t line) {
    startRow();
    for (std::size_t column = 0; column < cells.size(); ++column) {
        add(cells[column], originAt(line, column + 1));
    }
}

Origin Grid::origin(std::size_t row, std::size_t column) const {
    if (column < width(row)) {
        return cells_[rowStarts_[row] + column].origin;
    }
    // A cell beyond the row's end is on the line of the row's first cell.
    const std::size_t line = width(row) > 0 ? cells_[rowStarts_[row]].origin.line : 0;
    return originAt(line, column + 1);
}

Place Grid::place(std::size_t row, std::size_t column) const {
    const Origin at = origin(row, column);
    Place place{.sheet = info.name, .line = at.line};
    if (at.column > 0) {
        place.column = at.column;
    }
    return place;
}

Place Grid::placeOfRow(std::size_t row) const {
    return {.sheet = info.name, .line = origin(row, 0).line};
}

} // namespace ncv::inline table
