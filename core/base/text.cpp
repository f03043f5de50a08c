#include "core/base/text.h"

#include "core/base/unicode.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <charconv>
#include <cmath>

namespace ncv {
namespace {

/// The bytes of the separator that `rest` starts with, or 0 if it starts with part of a word.
std::size_t separatorLength(std::string_view rest) {
    if (isAscii(rest.front())) {
        const bool isInWord = isLetter(rest.front()) || isDigit(rest.front());
        return isInWord ? 0 : 1;
    }
    const Character first = firstCharacter(rest);
    // Papers put an arrow after a metric's name, to show its direction.
    const bool isArrow = first.code == U'↑' || first.code == U'↓';
    const bool separates = isBlank(first.code) || isDash(first.code) || isArrow;
    return separates ? first.bytes.size() : 0;
}

/// Whether a camelCase word starts here, as at the A of "rocAuc" or the S of "AUCScore". `at` must be above 0.
bool startsCamelCaseWord(std::string_view name, std::size_t at) {
    if (!isUpper(name[at])) {
        return false;
    }
    const bool lowerFollows = at + 2 < name.size() && isLower(name[at + 1]) && isLower(name[at + 2]);
    return isLower(name[at - 1]) || lowerFollows;
}

} // namespace

std::size_t leadingNumber(std::string_view text) {
    std::size_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

std::string_view trim(std::string_view text) {
    // ASCII is settled here, because every cell of a table is trimmed.
    while (!text.empty() && isSpace(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && isSpace(text.back())) {
        text.remove_suffix(1);
    }
    if (text.empty() || (isAscii(text.front()) && isAscii(text.back()))) {
        return text;
    }
    return withoutOuterBlanks(text);
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (isUpper(c)) {
            c = static_cast<char>(c - 'A' + 'a');
        }
    }
    return lower;
}

std::string capitalised(std::string_view text) {
    std::string result(text);
    if (!result.empty() && isLower(result.front())) {
        result.front() = static_cast<char>(result.front() - 'a' + 'A');
    }
    return result;
}

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
        parts.push_back(text.substr(0, at));
        text.remove_prefix(at + 1);
    }
    parts.push_back(text);
    return parts;
}

std::vector<std::string_view> splitAtAny(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> fields;
    for (std::size_t begin = text.find_first_not_of(separators); begin != std::string_view::npos;) {
        const std::size_t end = std::min(text.find_first_of(separators, begin), text.size());
        fields.push_back(text.substr(begin, end - begin));
        begin = text.find_first_not_of(separators, end);
    }
    return fields;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    return fmt::format("{}", fmt::join(parts, separator));
}

std::string listInWords(const std::vector<std::string>& items, std::size_t most) {
    if (items.size() < 2) {
        return join(items, "");
    }

    const bool isCut = items.size() > most;
    const auto leadingCount = static_cast<std::ptrdiff_t>(std::min(items.size(), most) - 1);
    const std::vector<std::string> leading(items.begin(), items.begin() + leadingCount);
    if (isCut) {
        return cat(join(leading, ", "), " and ", withThousands(items.size() - leading.size()), " more");
    }
    return cat(join(leading, ", "), " and ", items.back());
}

bool isOneOf(std::string_view word, std::string_view list) {
    if (word.empty()) {
        return false;
    }
    for (std::size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        const bool startsItem = at == 0 || list[at - 1] == '|';
        const bool endsItem = end == list.size() || list[end] == '|';
        if (startsItem && endsItem) {
            return !contains(word, '|');
        }
    }
    return false;
}

std::string inQuotes(std::string_view text) {
    constexpr std::size_t longestQuotation = 60;
    std::string shown = shortened(text, longestQuotation);
    std::ranges::replace_if(shown, isControl, ' ');
    return cat('"', shown, '"');
}

std::string freeName(const std::string& wanted, const std::function<bool(const std::string&)>& isTaken) {
    std::string name = wanted;
    for (int number = 2; isTaken(name); ++number) {
        name = cat(wanted, " ", number);
    }
    return name;
}

std::string shellWord(std::string_view text) {
    const auto isPlain = [](char c) { return isLetter(c) || isDigit(c) || contains("_-.,:/", c); };
    if (!text.empty() && std::ranges::all_of(text, isPlain)) {
        return std::string(text);
    }
    return cat("'", replaceAll(text, "'", "'\\''"), "'");
}

std::string exactText(double value) {
    // Outside this range, a number without an exponent would be mostly zeros.
    constexpr double smallestFixed = 1e-7;
    constexpr double smallestTooLarge = 1e16;
    const double magnitude = std::abs(value);
    const bool isFixed = magnitude == 0 || (magnitude >= smallestFixed && magnitude < smallestTooLarge);
    const auto format = isFixed ? std::chars_format::fixed : std::chars_format::scientific;

    std::array<char, 64> buffer{};
    char* end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format).ptr;
    return {buffer.data(), end};
}

std::string roundedText(double value, int significantDigits) {
    return fmt::format("{:.{}g}", value, significantDigits);
}

std::string settingText(double value, int significantDigits) {
    constexpr int mostSetDigits = 12;
    constexpr int reliableDigits = 15;
    const std::string whole = roundedText(value, mostSetDigits);
    return whole == roundedText(value, reliableDigits) ? whole : roundedText(value, significantDigits);
}

std::string withThousands(std::size_t count) {
    return fmt::format("{}", fmt::group_digits(count));
}

std::string counted(std::size_t count, std::string_view noun) {
    const std::string_view ending = count == 1 ? "" : "s";
    return cat(withThousands(count), " ", noun, ending);
}

std::vector<Word> wordsOf(std::string_view name) {
    std::vector<Word> words;
    for (std::size_t at = 0; at < name.size();) {
        if (const std::size_t skip = separatorLength(name.substr(at)); skip > 0) {
            at += skip;
            continue;
        }
        const std::size_t begin = at++;
        while (at < name.size() && separatorLength(name.substr(at)) == 0 && !startsCamelCaseWord(name, at)) {
            ++at;
        }
        const std::string folded = caseFolded(name.substr(begin, at - begin));
        words.push_back({.text = replaceAll(folded, "²", "2"), .begin = begin, .end = at});
    }
    return words;
}

std::string lettersOf(std::span<const Word> words) {
    return sumOf(words, &Word::text);
}

bool hasAnyWord(std::span<const Word> words, std::string_view list) {
    return std::ranges::any_of(words, [&](const Word& word) { return isOneOf(word.text, list); });
}

bool hasAnyWord(std::string_view text, std::string_view list) {
    return hasAnyWord(wordsOf(text), list);
}

} // namespace ncv
