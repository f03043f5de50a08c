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
constexpr std::size_t longestNumber = 400;

std::optional<double> plainNumber(std::string_view text) {
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (end != text.data() + text.size() || error == std::errc::invalid_argument || std::isnan(value)) {
        return std::nullopt;
    }
    if (error == std::errc::result_out_of_range) {
        return contains(text, "e-") || contains(text, "E-") ? 0.0 : HUGE_VAL;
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
    if ((separator != groupMark && separator != ' ' && separator != '\'') || at == 0 || at > 3 ||
        whole.front() == '0') {
        return std::nullopt;
    }
    std::string digits;
    for (const std::string_view group : split(whole, separator)) {
        if (!std::ranges::all_of(group, isDigit) || (!digits.empty() && group.size() != 3)) {
            return std::nullopt;
        }
        digits += group;
    }
    return digits;
}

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

std::optional<double> decoratedNumber(std::string_view written, DecimalMark mark) {
    const std::string plain = inAscii(written);
    std::string_view text = plain;
    const bool percent = text.ends_with('%');
    text = trim(text.substr(0, text.size() - (percent ? 1 : 0)));
    std::string rebuilt = text.starts_with('-') ? "-" : "";
    text.remove_prefix(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
    if (isOneOf(lowerCase(text), "inf|infinity")) {
        return plainNumber(rebuilt + "inf");
    }
    const std::string_view exponent = text.substr(std::min(text.find_first_of("eE"), text.size()));
    text.remove_suffix(exponent.size());
    const std::size_t point = text.find(mark == DecimalMark::Point ? '.' : ',');
    const std::string_view fraction = point == std::string_view::npos ? "" : text.substr(point + 1);
    const auto whole = withoutGrouping(text.substr(0, point), mark == DecimalMark::Point ? ',' : '.');
    if (!whole || !std::ranges::all_of(fraction, isDigit) || (whole->empty() && fraction.empty())) {
        return std::nullopt;
    }
    // Shifting the exponent, unlike dividing by 100, makes 85.1% the very double that 0.851 is.
    const bool shifts = percent && exponent.empty();
    const auto value = plainNumber(cat(rebuilt, *whole, ".", fraction, shifts ? "e-2" : exponent));
    return value && percent && !shifts ? std::optional(*value / 100) : value;
}

} // namespace

std::optional<double> parseNumber(std::string_view text, DecimalMark mark) {
    text = trim(text);
    if (text.empty() || text.size() > longestNumber) {
        return std::nullopt;
    }
    if (mark == DecimalMark::Point || !contains(text, '.')) {
        if (const auto value = plainNumber(text)) {
            return value;
        }
    }
    return isLetter(text.front()) ? std::nullopt : decoratedNumber(text, mark);
}

bool looksNumeric(std::string_view text) {
    return parseNumber(text, DecimalMark::Point) || parseNumber(text, DecimalMark::Comma);
}

bool isMissing(std::string_view text) {
    text = trim(text);
    if (text.empty() || isDigit(text.back()) || text.size() > 10) {
        return text.empty();
    }
    return isOneOf(lowerCase(text), text.front() == '#' ? sheetErrors : missingWords);
}

MarkEvidence markEvidence(std::string_view text) {
    const auto point = parseNumber(text, DecimalMark::Point);
    if (point && !contains(text, ',') && (text.starts_with("0.") || !contains(text, '.'))) {
        return contains(text, '.') ? MarkEvidence::Point : MarkEvidence::None;
    }
    const auto comma = parseNumber(text, DecimalMark::Comma);
    if (point && comma) {
        return MarkEvidence::Either;
    }
    if (point || comma) {
        return point ? MarkEvidence::Point : MarkEvidence::Comma;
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
