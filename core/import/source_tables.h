#pragma once

#include "core/base/result.h"
#include "core/import/layout/frame.h"
#include "core/table/source.h"

#include <optional>
#include <string>
#include <vector>

namespace ncv {

/// The tables that were found in one file or pasted text.
struct SourceTables {
    std::string name;
    std::string encoding;      ///< Empty for a workbook.
    std::vector<Frame> tables; ///< At least one.
};

/// The tables in each source, in order.
Result<std::vector<SourceTables>> findTables(std::vector<Source> sources, const std::optional<std::string>& encoding);

/// "Results" for a sheet, "Table 2" for a table without a title: what `ReadOptions::sheet` takes.
std::vector<std::string> tableNames(const SourceTables& source);

} // namespace ncv
