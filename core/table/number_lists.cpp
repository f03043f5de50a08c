#include "core/table/number_lists.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <algorithm>
#include <utility>

namespace ncv {
namespace {

using Items = std::vector<std::string_view>;

Items splitAtAny(std::string_view text, std::string_view separators) {
    Items items;
    for (std::size_t begin = text.find_first_not_of(separators); begin != std::string_view::npos;) {
        const std::size_t end = std::min(text.find_first_of(separators, begin), text.size());
        items.push_back(text.substr(begin, end - begin));
        begin = text.find_first_not_of(separators, end);
    }
    return items;
}

/// The 0.8 of "np.float64(0.8)".
std::string_view withoutTypeName(std::string_view item) {
    const std::size_t open = item.find('(');
    return open != std::string_view::npos && item.ends_with(')') ? item.substr(open + 1, item.size() - open - 2) : item;
}

} // namespace

bool isEllipsis(std::string_view text) {
    return isOneOf(text, "...|..|…|⋮|⋯|. . .|....");
}

std::optional<Items> bracketedNumbers(std::string_view text) {
    text = trim(text);
    if (!text.ends_with(']') && !text.ends_with(')')) {
        return std::nullopt;
    }
    for (const std::string_view call : {"array(", "np.array(", "tensor("}) {
        if (text.starts_with(call)) {
            text = text.substr(call.size(), text.size() - call.size() - 1);
        }
    }
    text.remove_prefix(text.starts_with("c(") ? 1 : 0);
    if (text.size() < 2 || !contains("[(", text.front())) {
        return std::nullopt;
    }
    Items items = splitAtAny(text.substr(1, text.size() - 2), ", \t\n");
    std::ranges::transform(items, items.begin(), withoutTypeName);
    const bool numeric =
        std::ranges::all_of(items, [](auto item) { return looksNumeric(item) || isMissing(item) || isEllipsis(item); });
    return numeric && std::ranges::any_of(items, looksNumeric) ? std::optional(std::move(items)) : std::nullopt;
}

Items listItems(std::string_view text) {
    text = trim(text);
    if (auto items = bracketedNumbers(text)) {
        return std::move(*items);
    }
    const auto commas = std::ranges::count(text, ',');
    const std::size_t comma = text.find(',');
    // "200,200" is two sizes; "1,250" and "0,85" are one number each.
    const bool twoOfThreeDigits = commas == 1 && comma == 3 && text.size() == 7 && !contains(text, '.');
    if (commas <= 1 && !contains(text, ' ') && looksNumeric(text) && !twoOfThreeDigits) {
        return {text};
    }
    Items items;
    if (contains(text, ';')) {
        items = split(text, ';');
    } else if (text.find_first_of(" \t\n") == std::string_view::npos) {
        items = split(text, ',');
    } else {
        // With spaces between the items, a comma inside one is its decimal mark: "0,84, 0,86".
        for (std::string_view item : splitAtAny(text, " \t\n")) {
            item.remove_suffix(item.ends_with(',') ? 1 : 0);
            if (item == "%" && !items.empty()) {
                items.back() = {items.back().data(), item.data() + 1};
            } else if (!item.empty()) {
                const Items parts = looksNumeric(item) ? Items{item} : split(item, ',');
                items.insert(items.end(), parts.begin(), parts.end());
            }
        }
    }
    std::ranges::transform(items, items.begin(), trim);
    if (items.size() > 1 && items.back().empty()) {
        items.pop_back();
    }
    return items;
}

} // namespace ncv
