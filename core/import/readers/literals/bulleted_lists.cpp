#include "core/import/readers/literals/bulleted_lists.h"

#include "core/base/text.h"
#include "core/table/number_lists.h"

#include <algorithm>
#include <cstdint>

namespace ncv {
namespace {

/// What follows the line's bullet or its "1.". Empty if it has neither.
std::string_view textAfterBullet(std::string_view line) {
    const std::size_t space = line.find_first_of(" \t");
    if (space == std::string_view::npos) {
        return {};
    }
    const std::string_view mark = line.substr(0, space);
    const bool isNumber = contains(".)", mark.back()) && isDigits(mark.substr(0, mark.size() - 1));
    return isNumber || isOneOf(mark, "-|*|\\*|\\-|•") ? trim(line.substr(space)) : std::string_view();
}

/// A mistyped number is an item too, so that it is refused by name rather than ending the list.
bool isBulletedValue(std::string_view text) {
    return !text.empty() && (isListValue(text) || (isDigit(text.front()) && !contains(text, ' ')));
}

} // namespace

std::optional<Literal> readBulletedList(std::string_view text, std::size_t line) {
    constexpr std::size_t fewestItems = 3; // Two numbers could be a mean and its spread.
    Literal list{.kind = Literal::Kind::List, .line = static_cast<std::uint32_t>(line)};
    for (std::size_t start = 0; start < text.size(); ++line) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        const std::string_view content = trim(text.substr(start, end - start));
        start = end + 1;
        if (content.empty() && !list.items.empty()) {
            continue;
        }
        const std::string_view value = textAfterBullet(content);
        if (!isBulletedValue(value)) {
            break;
        }
        list.items.push_back({.line = static_cast<std::uint32_t>(line), .source = value});
        list.source = text.substr(0, end);
    }
    if (list.items.size() < fewestItems) {
        return std::nullopt;
    }
    return list;
}

} // namespace ncv
