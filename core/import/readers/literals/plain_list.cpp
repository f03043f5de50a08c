#include "core/base/text.h"
#include "core/import/readers/literals/list_syntax.h"
#include "core/import/readers/readers.h"
#include "core/table/findings.h"
#include "core/table/grid.h"
#include "core/table/number_lists.h"

#include <optional>
#include <string_view>
#include <vector>

namespace ncv::inline import {

std::optional<Grid> readPlainList(std::string_view text) {
    // Several lines are one list only if it is wrapped after a comma.
    const std::string_view content = trim(text);
    if (contains(content, '\n') && !trim(content.substr(0, content.find('\n'))).ends_with(',')) {
        return std::nullopt;
    }
    const std::vector<std::string_view> items = listItems(content);
    if (!isListOfValues(items)) {
        return std::nullopt;
    }

    Grid grid;
    for (std::size_t index = 0; index < items.size(); ++index) {
        // An empty item is a missing score, and must not pass for a blank row.
        const std::string_view cell = items[index].empty() ? "NA" : items[index];
        grid.startRow();
        grid.add(cell, originAt(1, index + 1));
    }
    return grid;
}

} // namespace ncv::inline import
