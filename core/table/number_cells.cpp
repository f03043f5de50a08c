#include "core/table/number_cells.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/unicode.h"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace ncv::inline table {
namespace {

using Items = std::vector<std::string_view>;

/// The 0.8 of "np.float64(0.8)".
std::string_view withoutTypeName(std::string_view item) {
    const std::size_t open = item.find('(');
    if (open == std::string_view::npos || !item.ends_with(')')) {
        return item;
    }
    return item.substr(open + 1, item.size() - open - 2);
}

bool isLoneNumber(std::string_view text) {
    const auto commas = std::ranges::count(text, ',');
    // "200,200" is two sizes; "1,250" and "0,85" are one number each.
    const bool twoOfThreeDigits = commas == 1 && text.size() == 7 && text[3] == ',' && !contains(text, '.');
    return commas <= 1 && !contains(text, ' ') && !twoOfThreeDigits && looksNumeric(text);
}

/// With spaces between the items, a comma inside one is its decimal mark: "0,84, 0,86".
Items spacedItems(std::string_view text) {
    Items items;
    for (std::string_view item : splitAtAny(text, " \t\n")) {
        if (item.ends_with(',')) {
            item.remove_suffix(1);
        }
        if (item.empty()) {
            continue;
        }

        if (item == "%" && !items.empty()) {
            items.back() = {items.back().data(), item.data() + 1}; // "85 %" is one item.
        } else if (looksNumeric(item)) {
            items.push_back(item);
        } else {
            const Items parts = split(item, ',');
            append(items, parts);
        }
    }
    return items;
}

} // namespace

std::vector<std::string_view> sampleLines(std::string_view text) {
    constexpr std::size_t mostLines = 200;
    constexpr std::size_t longestLine = 5000;
    std::vector<std::string_view> lines;
    while (!text.empty() && lines.size() < mostLines) {
        const std::string_view line = text.substr(0, text.find('\n'));
        if (!trim(line).empty()) {
            lines.push_back(leadingBytes(line, longestLine));
        }
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return lines;
}

bool isEllipsis(std::string_view text) {
    return isOneOf(text, "...|..|…|⋮|⋯|. . .|....");
}

std::optional<Items> bracketedNumbers(std::string_view text) {
    text = trim(text);
    if (!text.ends_with(']') && !text.ends_with(')')) {
        return std::nullopt;
    }

    // Python's calls wrap a list in brackets, whereas the parentheses of R's c() are themselves the list's.
    for (const std::string_view call : {"array(", "np.array(", "tensor("}) {
        if (text.starts_with(call)) {
            text = text.substr(call.size(), text.size() - call.size() - 1);
        }
    }
    if (text.starts_with("c(")) {
        text.remove_prefix(1);
    }
    if (text.size() < 2 || !contains("[(", text.front())) {
        return std::nullopt;
    }

    Items items = splitAtAny(text.substr(1, text.size() - 2), ", \t\n");
    std::ranges::transform(items, items.begin(), withoutTypeName);
    if (!std::ranges::all_of(items, isListValue) || std::ranges::none_of(items, looksNumeric)) {
        return std::nullopt;
    }
    return items;
}

Items listItems(std::string_view text) {
    text = trim(text);
    if (auto items = bracketedNumbers(text)) {
        return std::move(*items);
    }
    if (isLoneNumber(text)) {
        return {text};
    }

    Items items;
    if (contains(text, ';')) {
        items = split(text, ';');
    } else if (text.find_first_of(" \t\n") == std::string_view::npos) {
        items = split(text, ',');
    } else {
        items = spacedItems(text);
    }

    std::ranges::transform(items, items.begin(), trim);
    if (items.size() > 1 && items.back().empty()) {
        items.pop_back();
    }
    return items;
}

bool isListValue(std::string_view item) {
    return looksNumeric(item) || isMissing(item) || isEllipsis(item);
}

std::optional<MeanAndRest> splitOffSpread(std::string_view cell) {
    if (cell.empty() || isLetter(cell.front())) {
        return std::nullopt;
    }
    std::size_t start = cell.size();
    for (const std::string_view opening : {"±", "+/-", "+-", "(", "[", "*", "†", "‡", "•", "◦"}) {
        start = std::min(start, cell.find(opening));
    }
    MeanAndRest parts{std::string(trim(cell.substr(0, start))), cell.substr(start)};
    if (parts.rest.empty() || !looksNumeric(parts.mean)) {
        return std::nullopt;
    }
    if (parts.rest.ends_with('%') && !parts.mean.ends_with('%')) {
        parts.mean += '%';
    }
    return parts;
}

} // namespace ncv::inline table
