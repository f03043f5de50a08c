#pragma once

#include "core/table/grid.h"

#include <cstddef>
#include <string_view>
#include <vector>

namespace ncv::inline table {

/// Refuses the old .xls format.
bool isWorkbook(std::string_view bytes);

/// In a data table "3*" may be a category, and a merged cell gives its value to each of its rows.
enum class SheetContent { Scores, Data };

/// A grid for each sheet. `limit` bounds the unzipped bytes that are kept.
std::vector<Grid> readXlsx(std::string_view bytes, std::size_t limit, SheetContent content = SheetContent::Scores);

} // namespace ncv::inline table
