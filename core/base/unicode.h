#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv {

// The characters of UTF-8 text. No other code calls utf8proc.

struct Character {
    char32_t code = 0;
    std::string_view bytes;
};

/// `text` must not be empty. A byte that starts no valid character comes alone, as U+FFFD.
Character firstCharacter(std::string_view text);
std::vector<Character> charactersOf(std::string_view text);
/// Appends U+FFFD for a code that is no character.
void appendCharacter(std::string& text, char32_t code);
/// The character that two UTF-16 units stand for, if they are a surrogate pair.
std::optional<char32_t> fromSurrogates(char32_t high, char32_t low);

bool isUtf8(std::string_view bytes);

/// Any white space, no-break and zero-width spaces included.
bool isBlank(char32_t code);
bool isDash(char32_t code);
std::string_view withoutOuterBlanks(std::string_view text);

/// Equal for texts that differ only in capitals, or in how their accents are composed.
std::string caseFolded(std::string_view text);

/// Equal for two spellings of one category or group: those that differ only in capitals or in spaces.
std::string spellingKey(std::string_view text);

/// With each accent in one character with its letter (NFC), or apart from it (NFD).
std::string composed(std::string_view text);
std::string decomposed(std::string_view text);

std::size_t characterCount(std::string_view text);
/// The columns that the text takes in a terminal: two for a Chinese character, none for a combining accent.
std::size_t displayWidth(std::string_view text);
/// At most so many bytes, without cutting a character in two.
std::string_view leadingBytes(std::string_view text, std::size_t most);
/// At most `most` characters, ending in an ellipsis if cut.
std::string shortened(std::string_view text, std::size_t most);
/// At most `most` characters, with an ellipsis in the middle if cut. For names that may differ only at one end.
std::string shortenedInMiddle(std::string_view text, std::size_t most);

} // namespace ncv
