#pragma once

#include "core/base/ranges.h"

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Helpers for UTF-8 text. None of them consults the locale. unicode.h has those that look at single characters.
namespace ncv {

constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}
constexpr bool isUpper(char c) {
    return c >= 'A' && c <= 'Z';
}
constexpr bool isLower(char c) {
    return c >= 'a' && c <= 'z';
}
constexpr bool isLetter(char c) {
    return isUpper(c) || isLower(c);
}
constexpr bool isSpace(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}
constexpr bool isAscii(char c) {
    return static_cast<unsigned char>(c) < 0x80;
}
constexpr bool isControl(char c) {
    return isAscii(c) && (c < ' ' || c == '\x7F');
}
constexpr bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}
constexpr bool contains(std::string_view text, char c) {
    return text.find(c) != std::string_view::npos;
}

constexpr bool isDigits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

inline bool hasDigit(std::string_view text) {
    return std::ranges::any_of(text, isDigit);
}

/// The number that the text starts with, or 0.
std::size_t leadingNumber(std::string_view text);

/// Without white space at either end, no-break and zero-width spaces included.
std::string_view trim(std::string_view text);
/// Changes ASCII letters only, so positions hold. For keywords; the user's names are compared by caseFolded().
std::string lowerCase(std::string_view text);
std::string capitalised(std::string_view text);
std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);
std::vector<std::string_view> split(std::string_view text, char separator);
/// The fields between runs of any of the separators. Unlike split(), it gives no empty field.
std::vector<std::string_view> splitAtAny(std::string_view text, std::string_view separators);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
/// "a, b and c"; past `most` items, "a, b and 7 more".
std::string listInWords(const std::vector<std::string>& items, std::size_t most = 6);
/// Whether `word` is one of the words in a list such as "fold|split".
bool isOneOf(std::string_view word, std::string_view list);

/// The user's text in quotation marks, cut to a length that suits a message.
std::string inQuotes(std::string_view text);

/// `wanted`, or "wanted 2" if that is taken.
std::string freeName(const std::string& wanted, const std::function<bool(const std::string&)>& isTaken);

/// The text as one word of a POSIX shell, in quotation marks only if it needs them.
std::string shellWord(std::string_view text);

/// The shortest text that reads back as the same double.
std::string exactText(double value);
std::string roundedText(double value, int significantDigits);

/// A value that was set with up to 12 digits, such as 0.9999, stays whole. Any other is rounded.
std::string settingText(double value, int significantDigits);
/// "12,345".
std::string withThousands(std::size_t count);
/// "1 fold", "1,200 folds".
std::string counted(std::size_t count, std::string_view noun);

/// One word of a name such as "test_rocAUC", in lower case, with its place in the name.
struct Word {
    std::string text;
    std::size_t begin = 0;
    std::size_t end = 0;
};
/// Splits at punctuation, spaces and camelCase humps.
std::vector<Word> wordsOf(std::string_view name);

/// The words without their separators: "rocauc".
std::string lettersOf(std::span<const Word> words);

/// Whether any of the words is in a list such as "fold|split".
bool hasAnyWord(std::span<const Word> words, std::string_view list);
bool hasAnyWord(std::string_view text, std::string_view list);

namespace detail {
inline void append(std::string& text, std::string_view part) {
    text += part;
}
inline void append(std::string& text, char part) {
    text += part;
}
template <std::integral Number>
void append(std::string& text, Number part) {
    text += std::to_string(part);
}
void append(std::string& text, double part) = delete; // The caller must choose a rounding.
} // namespace detail

/// Concatenates text and whole numbers.
template <typename... Parts>
std::string cat(const Parts&... parts) {
    std::string text;
    (detail::append(text, parts), ...);
    return text;
}

} // namespace ncv
