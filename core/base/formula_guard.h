#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// A spreadsheet runs a cell that starts with = + - or @ as a formula, unless an apostrophe stands before it.
// Text that already has apostrophes before such a sign gets one more, so that the guard can always be undone.
namespace ncv {

constexpr bool startsLikeFormula(std::string_view text) {
    constexpr std::string_view formulaStarts = "=+-@\t\r";
    const std::size_t first = text.find_first_not_of('\'');
    if (first == std::string_view::npos) {
        return false;
    }
    return formulaStarts.find(text[first]) != std::string_view::npos;
}

inline std::string guarded(std::string_view text) {
    return startsLikeFormula(text) ? "'" + std::string(text) : std::string(text);
}

constexpr std::string_view unguarded(std::string_view text) {
    if (text.starts_with('\'') && startsLikeFormula(text)) {
        text.remove_prefix(1);
    }
    return text;
}

} // namespace ncv
