#include "core/base/text.h"

#include "core/base/numbers.h"
#include "core/import/readers/literals/trees.h"
#include "core/import/readers/readers.h"
#include "core/table/findings.h"
#include "core/table/grid.h"
#include "core/table/number_cells.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace ncv::inline import {

bool startsLiteral(std::string_view text) {
    if (text.starts_with('[') || text.starts_with('{') || text.starts_with('(')) {
        return true;
    }

    constexpr std::size_t searchLength = 20; // More than the longest of the names below.
    const std::size_t bracket = text.substr(0, searchLength).find('(');
    return isOneOf(
        text.substr(0, bracket),
        "array|np.array|numpy.array|tensor|c|list|dict|defaultdict|OrderedDict|dict_items|odict_items|dict_values");
}

std::optional<std::size_t> rVectorIndex(std::string_view line) {
    constexpr std::size_t mostDigits = 7; // So that the conversion cannot overflow.

    const std::size_t close = line.find_first_not_of("0123456789", 1);
    if (!line.starts_with('[') || close == std::string_view::npos || line[close] != ']') {
        return std::nullopt;
    }
    const std::string_view digits = line.substr(1, close - 1);
    if (digits.empty() || digits.size() > mostDigits) {
        return std::nullopt;
    }
    return leadingNumber(digits);
}

bool isListOfValues(const std::vector<std::string_view>& items) {
    return items.size() > 1 && std::ranges::all_of(items, isListValue) && std::ranges::any_of(items, looksNumeric);
}

Literal listOfScalars(const std::vector<std::string_view>& items, std::size_t line) {
    Literal list{.kind = Literal::Kind::List, .line = static_cast<std::uint32_t>(line)};
    for (const std::string_view item : items) {
        list.items.push_back({.line = list.line, .source = item});
    }
    return list;
}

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
