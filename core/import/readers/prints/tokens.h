#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace ncv::inline import {

/// A run of text between spaces. Brackets, "a=1, b=2", "0.8 ± 0.1" and "Fold 1" are not broken up.
struct Token {
    std::string_view text;
    std::size_t begin = 0; ///< In characters from the line's start.
    std::size_t end = 0;
    bool numeric = false;
};
using TokenLine = std::vector<Token>;

TokenLine tokensOf(std::string_view line);

/// The text from the start of `first` to the end of `last`, which are parts of one line.
inline std::string_view textSpanning(std::string_view first, std::string_view last) {
    return {first.data(), last.data() + last.size()};
}

/// More than one space, which sets columns apart rather than words.
inline bool isWideGapBetween(const Token& left, const Token& right) {
    return right.begin > left.end + 1;
}

} // namespace ncv::inline import
