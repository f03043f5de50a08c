#pragma once

#include "core/base/diagnostic.h"
#include "core/learn/data/data_column.h"
#include "core/learn/data/data_source.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace ncv::inline learn {

/// Where a data table's cases start, and what its columns are called.
struct DataHeader {
    std::vector<std::string> names; ///< "column 3" for one without a name.
    std::size_t firstColumn = 0;    ///< A table on a sheet need not start in column A.
    RowStart body;
    bool isPresent = true;
};

/// Throws a Refusal if there is no table.
DataHeader findDataHeader(const DataSource& source, std::optional<bool> hasHeader);

/// Every row under the header. `columns` says which hold numbers; their levels and strays are filled in. Plain lines
/// of delimited text are read in parallel. Throws a Refusal.
DataTable readDataTable(const DataSource& source, const DataHeader& header, std::vector<DataColumn> columns,
                        const TableReading& reading);

/// Takes out the rows that sum up others and are no cases, and gives a note that names them.
std::optional<Diagnostic> dropTotalRows(DataTable& table);

} // namespace ncv::inline learn
