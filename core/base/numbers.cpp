#include "core/base/numbers.h"

#include "core/base/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>
#include <system_error>
#include <utility>

namespace ncv {
namespace {

constexpr std::string_view missingWords =
    "nan|-nan|na|n/a|n.a.|<na>|null|none|nil|missing|nat|np.nan|na_real_|tbd|-|--|---|–|—|?|.";
constexpr std::string_view sheetErrors =
    "#div/0!|#n/a|#value!|#ref!|#num!|#name?|#null!|#spill!|#calc!|#nv|#wert!|#zahl!|#bezug!|#valeur!|#¡div/0!";
// Longer text is turned down unread. The first leaves room for any double written out without an exponent.
constexpr std::size_t longestNumber = 400;
constexpr std::size_t longestMissingWord = 10;

constexpr std::size_t digitsPerGroup = 3;

/// A number as a program writes it, which must take up all of the text.
std::optional<double> plainNumber(std::string_view text) {
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (end != text.data() + text.size() || error == std::errc::invalid_argument || std::isnan(value)) {
        return std::nullopt;
    }
    if (error == std::errc::result_out_of_range) {
        const bool underflows = contains(text, "e-") || contains(text, "E-");
        return underflows ? 0.0 : HUGE_VAL;
    }
    return value;
}

/// The digits of "1,234,567". Groups must be of three, so that "0,85" and "1,5" are never read as whole numbers.
std::optional<std::string> withoutGrouping(std::string_view whole, char groupMark) {
    const std::size_t at = whole.find_first_not_of("0123456789");
    if (at == std::string_view::npos) {
        return std::string(whole);
    }

    const char separator = whole[at];
    const bool separatesGroups = separator == groupMark || separator == ' ' || separator == '\'';
    const bool hasLeadingGroup = at > 0 && at <= digitsPerGroup && whole.front() != '0';
    if (!separatesGroups || !hasLeadingGroup) {
        return std::nullopt;
    }

    std::string digits;
    for (const std::string_view group : split(whole, separator)) {
        const bool hasRightLength = digits.empty() || group.size() == digitsPerGroup;
        if (!hasRightLength || !std::ranges::all_of(group, isDigit)) {
            return std::nullopt;
        }
        digits += group;
    }
    return digits;
}

/// Replaces the typographic signs and spaces that may stand in a number.
std::string inAscii(std::string_view text) {
    std::string plain(text);
    if (!std::ranges::all_of(text, isAscii)) {
        for (const auto& [from, to] : {std::pair{"−", "-"},
                                       {"–", "-"},
                                       {"\u00A0", " "},
                                       {"\u202F", " "},
                                       {"\u2009", " "},
                                       {"’", "'"},
                                       {"∞", "inf"}}) {
            plain = replaceAll(plain, from, to);
        }
    }
    return plain;
}

/// Rewrites "1.234,5" as "1234.5". Absent if the text is not digits with that mark.
std::optional<std::string> plainDigits(std::string_view text, DecimalMark mark) {
    const char decimalMark = mark == DecimalMark::Point ? '.' : ',';
    const char groupMark = mark == DecimalMark::Point ? ',' : '.';
    const std::size_t markAt = text.find(decimalMark);
    const std::optional<std::string> whole = withoutGrouping(text.substr(0, markAt), groupMark);
    std::string_view fraction;
    if (markAt != std::string_view::npos) {
        fraction = text.substr(markAt + 1);
    }

    if (!whole || !std::ranges::all_of(fraction, isDigit) || (whole->empty() && fraction.empty())) {
        return std::nullopt;
    }
    return cat(*whole, ".", fraction);
}

/// A number as people write it: with a plus or a typographic minus, grouped digits, a decimal comma or a percent sign.
std::optional<double> decoratedNumber(std::string_view written, DecimalMark mark) {
    const std::string ascii = inAscii(written);
    std::string_view text = ascii;
    const bool isPercentage = text.ends_with('%');
    if (isPercentage) {
        text.remove_suffix(1);
    }
    text = trim(text);

    const std::string_view sign = text.starts_with('-') ? "-" : "";
    if (text.starts_with('-') || text.starts_with('+')) {
        text.remove_prefix(1);
    }
    if (isOneOf(lowerCase(text), "inf|infinity")) {
        return plainNumber(cat(sign, "inf"));
    }

    const std::size_t exponentAt = std::min(text.find_first_of("eE"), text.size());
    const std::string_view exponent = text.substr(exponentAt);
    const std::optional<std::string> digits = plainDigits(text.substr(0, exponentAt), mark);
    if (!digits) {
        return std::nullopt;
    }

    // Shifting the exponent, unlike dividing by 100, makes 85.1% the very double that 0.851 is.
    if (isPercentage && exponent.empty()) {
        return plainNumber(cat(sign, *digits, "e-2"));
    }
    const std::optional<double> value = plainNumber(cat(sign, *digits, exponent));
    if (value && isPercentage) {
        return *value / 100;
    }
    return value;
}

} // namespace

std::optional<double> parseNumber(std::string_view text, DecimalMark mark) {
    text = trim(text);
    if (text.empty() || text.size() > longestNumber) {
        return std::nullopt;
    }

    // Most numbers are plain, and those are read without a copy.
    if (mark == DecimalMark::Point || !contains(text, '.')) {
        if (const auto value = plainNumber(text)) {
            return value;
        }
    }
    if (isLetter(text.front())) {
        return std::nullopt;
    }
    return decoratedNumber(text, mark);
}

bool looksNumeric(std::string_view text) {
    return parseNumber(text, DecimalMark::Point) || parseNumber(text, DecimalMark::Comma);
}

bool isMissing(std::string_view text) {
    text = trim(text);
    if (text.empty()) {
        return true;
    }
    if (isDigit(text.back()) || text.size() > longestMissingWord) {
        return false;
    }
    const std::string_view spellings = text.front() == '#' ? sheetErrors : missingWords;
    return isOneOf(lowerCase(text), spellings);
}

MarkEvidence markEvidence(std::string_view text) {
    const bool readsWithPoint = parseNumber(text, DecimalMark::Point).has_value();

    // The commonest numbers are settled without a second reading.
    if (readsWithPoint && !contains(text, ',')) {
        if (!contains(text, '.')) {
            return MarkEvidence::None;
        }
        if (text.starts_with("0.")) {
            return MarkEvidence::Point;
        }
    }

    const bool readsWithComma = parseNumber(text, DecimalMark::Comma).has_value();
    if (readsWithPoint && readsWithComma) {
        return MarkEvidence::Either;
    }
    if (readsWithPoint) {
        return MarkEvidence::Point;
    }
    if (readsWithComma) {
        return MarkEvidence::Comma;
    }
    return MarkEvidence::None;
}

DecimalMark decimalMarkOf(std::string_view text, DecimalMark ifEither) {
    const MarkEvidence evidence = markEvidence(text);
    if (evidence == MarkEvidence::Either) {
        return ifEither;
    }
    return evidence == MarkEvidence::Comma ? DecimalMark::Comma : DecimalMark::Point;
}

std::vector<Choice> decimalMarkChoices() {
    return {{Setting::DecimalMark, std::string(keyword(DecimalMark::Comma)), "The comma is a decimal mark"},
            {Setting::DecimalMark, std::string(keyword(DecimalMark::Point)), "The comma groups thousands"}};
}

} // namespace ncv
