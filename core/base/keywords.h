#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The words that stand for enumerators on the command line and in files. Scripts depend on them.
namespace ncv {

template <typename Enum>
struct Keywords;

template <typename Enum>
constexpr std::string_view keyword(Enum value) {
    return Keywords<Enum>::words.at(static_cast<std::size_t>(value));
}

template <typename Enum>
constexpr std::optional<Enum> fromKeyword(std::string_view word) {
    for (std::size_t i = 0; i < Keywords<Enum>::words.size(); ++i) {
        if (Keywords<Enum>::words[i] == word) {
            return static_cast<Enum>(i);
        }
    }
    return std::nullopt;
}

template <typename Enum>
std::vector<std::string> allKeywords() {
    return {Keywords<Enum>::words.begin(), Keywords<Enum>::words.end()};
}

} // namespace ncv
