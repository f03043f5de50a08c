#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/common_diagnostics.h"
#include "core/import/readers/readers.h"
#include "core/table/grid.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace ncv {

bool takePrinterRemark(std::string_view line, std::size_t number, GridInfo& info) {
    line = trim(line);
    if (line.empty() || isDigit(line.front())) {
        return false;
    }
    const bool isComment = line.starts_with('#');
    if ((isComment && contains(line, " more row")) || contains(line, "reached getOption(") ||
        contains(line, "reached 'max'")) {
        throw Refusal(rowsCutAt({.line = number}));
    }
    if (isComment && (contains(line, " more variable") || contains(line, " more column"))) {
        info.notes.push_back(hiddenColumnsNote());
    }
    const bool givesShape = (line.starts_with('[') && line.ends_with(" columns]")) || line.starts_with("shape: (");
    const auto starts = [&](std::string_view start) { return line.starts_with(start); };
    return (isComment && (contains(line, "tibble") || contains(line, "ℹ") || contains(line, " more ") ||
                          line.starts_with("#   "))) ||
           givesShape ||
           std::ranges::any_of(std::array{"Hidden columns:", "Key: <", "Index: <", "Indices: <", "dtype: ", "Length: "},
                               starts);
}

} // namespace ncv
