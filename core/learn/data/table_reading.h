#pragma once

#include "core/learn/data/data_column.h"
#include "core/learn/data/data_header.h"
#include "core/learn/data/data_source.h"

#include <vector>

namespace ncv::inline learn {

/// Every row under the header. `columns` says which hold numbers; their levels and strays are filled in. Plain lines
/// of delimited text are read in parallel. Throws a Refusal.
DataTable readDataTable(const DataSource& source, const DataHeader& header, std::vector<DataColumn> columns,
                        const TableReading& reading);

} // namespace ncv::inline learn
