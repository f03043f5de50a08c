#pragma once

#include "core/base/text.h"

#include <re2/re2.h>

#include <cstddef>
#include <string_view>

namespace ncv::inline import {

// Finds numbers in text before anything is known of its format. A token is a run of digits, perhaps with a fraction
// and an exponent. Signs and commas are no part of it, since only a reader can tell what they mean: "0,85" is two
// tokens wherever it is lexed. Digits that end a word, as in "F1" and "fold_3", belong to a name and are no token.

inline bool isDigitAt(std::string_view text, std::size_t at) {
    return at < text.size() && isDigit(text[at]);
}

inline std::size_t endOfDigits(std::string_view text, std::size_t at) {
    while (isDigitAt(text, at)) {
        ++at;
    }
    return at;
}

/// The first token at or after `from`, as a view into `text`. Empty if there is none.
std::string_view nextToken(std::string_view text, std::size_t from);

/// Calls `visit` with each token, and with the number of line ends before it.
template <typename Visit>
void forEachToken(std::string_view text, Visit visit) {
    std::size_t linesDown = 0;
    std::size_t end = 0;
    for (std::string_view token = nextToken(text, 0); !token.empty(); token = nextToken(text, end)) {
        const auto begin = static_cast<std::size_t>(token.data() - text.data());
        for (; end < begin; ++end) {
            linesDown += text[end] == '\n' ? 1U : 0U;
        }
        end = begin + token.size();
        visit(token, linesDown);
    }
}

/// Where RE2 is built on Abseil's own string_view, the standard one does not convert to it.
inline re2::StringPiece pieceOf(std::string_view text) {
    return {text.data(), text.size()};
}

} // namespace ncv::inline import
