#pragma once

#include "core/table/findings.h"
#include "core/table/grid.h"
#include "core/table/markup/styled_text.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace ncv::inline table {

/// Lays the cells of one HTML table out on a grid. A merged cell has its text in its first place only, as in a
/// spreadsheet.
class HtmlTable {
public:
    struct Cell {
        std::size_t line = 0;
        std::size_t columns = 1; ///< 0 for a cell that is not displayed.
        std::size_t rows = 1;
        StyledText text;
    };

    explicit HtmlTable(bool isHidden) { grid_.info.isHidden = isHidden; }

    /// A row counts toward the cells that span it, even if it has no cell of its own.
    void startRow();
    void startCell(Cell cell);
    /// Null between cells.
    StyledText* openText() { return cell_ ? &cell_->text : nullptr; }
    void endCell();
    void endRow();
    /// No cell spans from the head into the body, or from one body into the next.
    void endSection();
    Grid finish();

private:
    struct PlacedText {
        std::string text;
        Origin origin;
    };

    Grid grid_;
    CellReader reader_;
    std::optional<Cell> cell_;
    std::vector<PlacedText> row_;
    std::vector<std::size_t> rowsCovered_; ///< For each column, how many more rows a merged cell takes up.
    std::size_t nextColumn_ = 0;
    bool isInRow_ = false;
    bool rowLostText_ = false;
};

} // namespace ncv::inline table
