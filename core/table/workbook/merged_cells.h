#pragma once

#include "core/table/findings.h"
#include "core/table/grid.h"
#include "core/table/workbook/xlsx.h"

#include <vector>

namespace ncv::inline table {

struct CellRange {
    Origin first;
    Origin last;
};

/// A sheet keeps the value of merged cells in the first of them. In a data table it holds for each of their rows.
/// Values that the other cells still have cannot be seen, and are dismissed.
Grid withMergedCells(Grid grid, std::vector<CellRange> ranges, SheetContent content);

} // namespace ncv::inline table
