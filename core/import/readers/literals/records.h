#pragma once

#include "core/table/grid.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ncv {

/// A value as it is written in the source, with its quotation marks or brackets.
struct RecordCell {
    std::string_view source;
    std::uint32_t line = 0;
};

struct RecordColumn {
    std::string name;
    std::vector<RecordCell> items;
};

/// Columns of one length.
struct Records {
    std::vector<RecordColumn> columns;
    std::size_t rows = 0;

    bool has(std::string_view name) const { return std::ranges::count(columns, name, &RecordColumn::name) > 0; }

    /// The values of a list stand in a column without a name.
    bool hasUnnamedColumn() const { return has(""); }

    /// Adds a column with one value in every row, unless there is one of that name.
    void add(std::string name, RecordCell everywhere);

    /// Matches columns by name; cells that either side lacks are empty.
    void append(const Records& more);
};

/// The name of a column that stands under `key`.
std::string nameBelow(const std::string& key, const std::string& name);

/// `firstLine` is where the records start in their source.
Grid gridOf(const Records& records, std::uint32_t firstLine);

} // namespace ncv
