#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The words that stand for enumerators on the command line and in files. Scripts depend on them.
namespace ncv {

/// Beside each enumeration stands a function keywordsOf(), which gives its words in the order of its values.
template <typename Enum>
constexpr auto keywords = keywordsOf(Enum());

template <typename Enum>
constexpr std::string_view keyword(Enum value) {
    return keywords<Enum>.at(static_cast<std::size_t>(value));
}

template <typename Enum>
constexpr std::optional<Enum> fromKeyword(std::string_view word) {
    for (std::size_t i = 0; i < keywords<Enum>.size(); ++i) {
        if (keywords<Enum>[i] == word) {
            return static_cast<Enum>(i);
        }
    }
    return std::nullopt;
}

template <typename Enum>
std::vector<std::string> allKeywords() {
    return {keywords<Enum>.begin(), keywords<Enum>.end()};
}

} // namespace ncv
