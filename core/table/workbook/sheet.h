#pragma once

#include "core/table/findings.h"
#include "core/table/grid.h"
#include "core/table/markup/styled_text.h"
#include "core/table/workbook/archive.h"
#include "core/table/workbook/dates.h"
#include "core/table/workbook/rich_text.h"
#include "core/table/workbook/xlsx.h"

#include <string>
#include <vector>

namespace ncv::inline table {

struct CellRange {
    Origin first;
    Origin last;
};

/// A sheet keeps the value of merged cells in the first of them. In a data table it holds for each of their rows.
/// Values that the other cells still have cannot be seen, and are dismissed.
Grid withMergedCells(Grid grid, std::vector<CellRange> ranges, SheetContent content);

struct CellFormat {
    NumberStyle number = NumberStyle::Number;
    TextStyle font = TextStyle::Plain;
};

/// What the sheets of a workbook share.
struct WorkbookContext {
    SheetContent content = SheetContent::Scores;
    std::vector<RichText> texts;
    std::vector<CellFormat> formats;
    bool datesFrom1904 = false;
    bool awaitsCalculation = false; ///< Its writer asks a spreadsheet to calculate every formula on opening it.
};

/// Hidden rows and columns are read, as the sheet's own formulas read them, and a note says so.
Grid readSheet(Archive& archive, const std::string& path, const std::string& name, const WorkbookContext& workbook);

} // namespace ncv::inline table
