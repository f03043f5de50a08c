#include "core/base/unicode.h"

#include "core/base/text.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <memory>

namespace ncv {
namespace {

constexpr char32_t firstBeyondAscii = 0x80;
constexpr char32_t replacementCharacter = 0xFFFD;
constexpr char32_t zeroWidthSpace = 0x200B;
constexpr char32_t byteOrderMark = 0xFEFF;

const utf8proc_uint8_t* bytesOf(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

utf8proc_category_t categoryOf(char32_t code) {
    return utf8proc_category(static_cast<utf8proc_int32_t>(code));
}

/// The text after its first `count` characters.
std::string_view afterCharacters(std::string_view text, std::size_t count) {
    for (; count > 0 && !text.empty(); --count) {
        text.remove_prefix(firstCharacter(text).bytes.size());
    }
    return text;
}

/// Absent if the text is not valid UTF-8.
std::optional<std::string> mapped(std::string_view text, int options) {
    utf8proc_uint8_t* result = nullptr;
    const utf8proc_ssize_t length = utf8proc_map(bytesOf(text), std::ssize(text), &result,
                                                 static_cast<utf8proc_option_t>(UTF8PROC_STABLE | options));
    const std::unique_ptr<void, void (*)(void*)> owner(result, std::free);
    if (length < 0) {
        return std::nullopt;
    }
    return std::string(result, result + length);
}

} // namespace

Character firstCharacter(std::string_view text) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(bytesOf(text), std::ssize(text), &code);
    if (length <= 0) {
        return {replacementCharacter, text.substr(0, 1)};
    }
    return {static_cast<char32_t>(code), text.substr(0, length)};
}

std::vector<Character> charactersOf(std::string_view text) {
    std::vector<Character> characters;
    while (!text.empty()) {
        characters.push_back(firstCharacter(text));
        text.remove_prefix(characters.back().bytes.size());
    }
    return characters;
}

void appendCharacter(std::string& text, char32_t code) {
    const bool isValid = utf8proc_codepoint_valid(static_cast<utf8proc_int32_t>(code));
    const char32_t written = isValid ? code : replacementCharacter;
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(written), bytes.data());
    text.append(bytes.begin(), bytes.begin() + length);
}

std::optional<char32_t> fromSurrogates(char32_t high, char32_t low) {
    constexpr char32_t firstHigh = 0xD800;
    constexpr char32_t firstLow = 0xDC00;
    constexpr char32_t unitsEach = 0x400;
    constexpr char32_t firstPaired = 0x10000;
    const bool isPair = high >= firstHigh && high < firstLow && low >= firstLow && low < firstLow + unitsEach;
    return isPair ? std::optional(firstPaired + (high - firstHigh) * unitsEach + (low - firstLow)) : std::nullopt;
}

bool isUtf8(std::string_view bytes) {
    // ASCII is passed over a block at a time, since a data table may have hundreds of megabytes of it.
    constexpr std::size_t blockSize = 256;
    const auto isAsciiBlock = [](std::string_view block) {
        unsigned char bits = 0;
        for (std::size_t at = 0; at < blockSize; ++at) {
            bits |= static_cast<unsigned char>(block[at]);
        }
        return isAscii(static_cast<char>(bits));
    };
    while (bytes.size() >= blockSize && isAsciiBlock(bytes)) {
        bytes.remove_prefix(blockSize);
    }

    while (!bytes.empty()) {
        if (isAscii(bytes.front())) {
            bytes.remove_prefix(1);
            continue;
        }
        utf8proc_int32_t code = 0;
        const utf8proc_ssize_t length = utf8proc_iterate(bytesOf(bytes), std::ssize(bytes), &code);
        if (length <= 0) {
            return false;
        }
        bytes.remove_prefix(length);
    }
    return true;
}

bool isBlank(char32_t code) {
    const bool isAsciiSpace = code < firstBeyondAscii && isSpace(static_cast<char>(code));
    return isAsciiSpace || code == zeroWidthSpace || code == byteOrderMark || categoryOf(code) == UTF8PROC_CATEGORY_ZS;
}

bool isDash(char32_t code) {
    return categoryOf(code) == UTF8PROC_CATEGORY_PD;
}

std::string_view withoutOuterBlanks(std::string_view text) {
    std::string_view kept;
    while (!text.empty()) {
        const Character next = firstCharacter(text);
        text.remove_prefix(next.bytes.size());
        if (!isBlank(next.code)) {
            const char* begin = kept.empty() ? next.bytes.data() : kept.data();
            kept = {begin, text.data()};
        }
    }
    return kept;
}

std::string caseFolded(std::string_view text) {
    if (std::ranges::all_of(text, isAscii)) {
        return lowerCase(text);
    }
    // A sample of a long name may have been cut inside a character, and is then not valid.
    return mapped(text, UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD).value_or(lowerCase(text));
}

std::string spellingKey(std::string_view text) {
    const std::string folded = caseFolded(text);
    std::string key;
    for (const Character& character : charactersOf(folded)) {
        if (!isBlank(character.code)) {
            key += character.bytes;
        }
    }
    return key;
}

std::string composed(std::string_view text) {
    if (std::ranges::all_of(text, isAscii)) {
        return std::string(text);
    }
    return mapped(text, UTF8PROC_COMPOSE).value_or(std::string(text));
}

std::string decomposed(std::string_view text) {
    return mapped(text, UTF8PROC_DECOMPOSE).value_or(std::string(text));
}

std::size_t characterCount(std::string_view text) {
    std::size_t count = 0;
    for (; !text.empty(); ++count) {
        const std::size_t length = isAscii(text.front()) ? 1 : firstCharacter(text).bytes.size();
        text.remove_prefix(length);
    }
    return count;
}

std::size_t displayWidth(std::string_view text) {
    if (std::ranges::all_of(text, isAscii)) {
        return text.size();
    }
    std::size_t width = 0;
    for (const Character& character : charactersOf(text)) {
        if (character.code < firstBeyondAscii) {
            ++width; // Control characters too, which are printed as spaces.
        } else {
            width += utf8proc_charwidth(static_cast<utf8proc_int32_t>(character.code));
        }
    }
    return width;
}

std::string_view leadingBytes(std::string_view text, std::size_t most) {
    constexpr unsigned topBits = 0xC0;
    constexpr unsigned withinCharacter = 0x80;
    while (most > 0 && most < text.size() && (static_cast<unsigned char>(text[most]) & topBits) == withinCharacter) {
        --most;
    }
    return text.substr(0, most);
}

std::string shortened(std::string_view text, std::size_t most) {
    if (text.size() <= most || afterCharacters(text, most).empty()) {
        return std::string(text);
    }
    text.remove_suffix(afterCharacters(text, most - 1).size());
    return cat(text, "…");
}

std::string shortenedInMiddle(std::string_view text, std::size_t most) {
    const std::size_t count = characterCount(text);
    if (count <= most) {
        return std::string(text);
    }
    const std::size_t tail = (most - 1) / 2;
    return cat(shortened(text, most - tail), afterCharacters(text, count - tail));
}

} // namespace ncv
