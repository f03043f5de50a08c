#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// A spreadsheet runs a cell that starts with = + - or @ as a formula, unless an apostrophe stands before it.
// Text that already has apostrophes before such a sign gets one more, so that the guard can always be undone.
namespace ncv {

constexpr bool startsLikeFormula(std::string_view text) {
    const std::size_t first = text.find_first_not_of('\'');
    return first != std::string_view::npos && std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
}

inline std::string guarded(std::string_view text) {
    return startsLikeFormula(text) ? "'" + std::string(text) : std::string(text);
}

constexpr std::string_view unguarded(std::string_view text) {
    return text.starts_with('\'') && startsLikeFormula(text) ? text.substr(1) : text;
}

} // namespace ncv
