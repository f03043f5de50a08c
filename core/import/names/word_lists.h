#pragma once

#include "core/base/text.h"

#include <algorithm>
#include <span>
#include <string_view>

namespace ncv::inline import {

/// Whether any of the words is in a list such as "fold|split".
inline bool hasAnyWord(std::span<const Word> words, std::string_view list) {
    return std::ranges::any_of(words, [&](const Word& word) { return isOneOf(word.text, list); });
}

inline bool hasAnyWord(std::string_view text, std::string_view list) {
    return hasAnyWord(wordsOf(text), list);
}

} // namespace ncv::inline import
