#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/common_diagnostics.h"
#include "core/import/readers/readers.h"
#include "core/table/grid.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace ncv::inline import {
namespace {

/// The remarks of R's tibbles, and R's own on reaching its limit of output.
bool saysRowsAreHidden(std::string_view line) {
    const bool isTibbleRemark = line.starts_with('#') && contains(line, " more row");
    return isTibbleRemark || contains(line, "reached getOption(") || contains(line, "reached 'max'");
}

bool saysColumnsAreHidden(std::string_view line) {
    return line.starts_with('#') && (contains(line, " more variable") || contains(line, " more column"));
}

bool isTibbleComment(std::string_view line) {
    if (!line.starts_with('#')) {
        return false;
    }
    const bool continuesComment = line.starts_with("#   ");
    return continuesComment || contains(line, "tibble") || contains(line, "ℹ") || contains(line, " more ");
}

/// pandas' "[5 rows x 3 columns]" or polars' "shape: (5, 3)".
bool givesShape(std::string_view line) {
    return (line.starts_with('[') && line.ends_with(" columns]")) || line.starts_with("shape: (");
}

/// What a printer says of a table's keys, type or length.
bool describesTable(std::string_view line) {
    constexpr std::array starts{"Hidden columns:", "Key: <", "Index: <", "Indices: <", "dtype: ", "Length: "};
    return std::ranges::any_of(starts, [&](std::string_view start) { return line.starts_with(start); });
}

} // namespace

bool takePrinterRemark(std::string_view line, std::size_t number, GridInfo& info) {
    line = trim(line);
    if (line.empty() || isDigit(line.front())) {
        return false;
    }

    if (saysRowsAreHidden(line)) {
        throw Refusal(rowsCutAt({.line = number}));
    }
    if (saysColumnsAreHidden(line)) {
        info.findings.notes.push_back(hiddenColumnsNote());
    }
    return isTibbleComment(line) || givesShape(line) || describesTable(line);
}

} // namespace ncv::inline import
