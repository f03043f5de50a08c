#pragma once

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

} // namespace ncv::inline learn
