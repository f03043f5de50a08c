#include "core/import/readers/logs/line_scanning.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <algorithm>

namespace ncv {
namespace {

/// Whether a label of this topic is followed by a name, which may have several words.
bool isFollowedByName(Topic topic) {
    return topic == Topic::Model || topic == Topic::DataSet || topic == Topic::MetricName || topic == Topic::Site ||
           topic == Topic::Parameter;
}

/// The text up to the next comma, semicolon, bar or tab.
std::string_view firstField(std::string_view text) {
    return text.substr(0, text.find_first_of(",;|\t"));
}

} // namespace

std::string_view withoutOrnament(std::string_view text) {
    constexpr std::string_view ornaments = " -=*#>.:/";
    const std::size_t first = text.find_first_not_of(ornaments);
    if (first == std::string_view::npos) {
        return {};
    }
    const std::size_t last = text.find_last_not_of(ornaments);
    const std::string_view withNextCharacter = text.substr(first, last - first + 2);
    if (withNextCharacter.ends_with("LR-")) { // A likelihood ratio, whose sign is part of its name.
        return withNextCharacter;
    }
    return text.substr(first, last - first + 1);
}

std::string withoutLink(std::string label) {
    const std::size_t space = label.rfind(' ');
    if (space != std::string::npos && isOneOf(lowerCase(label.substr(space + 1)), "of|is|was|for|on|in|at")) {
        label.resize(space);
    }
    return label;
}

std::size_t leadingRun(std::string_view text, std::string_view characters) {
    return std::min(text.find_first_not_of(characters), text.size());
}

std::size_t matchedPrefixLength(std::string_view text, std::initializer_list<std::string_view> prefixes) {
    for (const std::string_view prefix : prefixes) {
        if (text.starts_with(prefix)) {
            return prefix.size();
        }
    }
    return 0;
}

bool hasDigitAt(std::string_view text, std::size_t at) {
    return at < text.size() && isDigit(text[at]);
}

std::size_t numberLength(std::string_view text) {
    std::size_t length = matchedPrefixLength(text, {"−", "+", "-"});
    length += leadingRun(text.substr(length), "0123456789.");

    // A comma before any point is a decimal mark or a thousands separator.
    const bool hasComma = hasDigitAt(text, length + 1) && text[length] == ',';
    if (hasComma && !contains(text.substr(0, length), '.')) {
        length += leadingRun(text.substr(length), "0123456789,.");
    }

    constexpr std::size_t exponentStart = 2; // The "e", and a sign or the first digit.
    const bool hasExponent = length > 0 && hasDigitAt(text, length + exponentStart) && contains("eE", text[length]);
    if (hasExponent) {
        length += exponentStart;
        length += leadingRun(text.substr(length), "0123456789");
    }

    // A comma or point at the end is punctuation.
    while (length > 1 && contains(",.", text[length - 1])) {
        --length;
    }
    return length + matchedPrefixLength(text.substr(length), {" %", "%"});
}

bool mayStartSpread(std::string_view text) {
    return text.starts_with('(') || text.starts_with('+') || text.starts_with("±");
}

bool isTimeUnit(std::string_view word) {
    if (word.ends_with('.')) {
        word.remove_suffix(1);
    }
    return isOneOf(word, "s|ms|sec|secs|seconds|min|mins|minutes|h|hours");
}

bool mayFollowNumber(std::string_view suffix) {
    return suffix.empty() || suffix == "." || isTimeUnit(suffix) || suffix.starts_with('/') || mayStartSpread(suffix);
}

std::size_t plusMinusLength(std::string_view text) {
    if (const std::size_t length = matchedPrefixLength(text, {"±", "+-"}); length > 0) {
        return length;
    }
    constexpr std::string_view spelledOut = "+/-";
    const bool isSpelledOut = leadingRun(text.substr(0, spelledOut.size()), spelledOut) == spelledOut.size();
    return isSpelledOut ? spelledOut.size() : 0;
}

std::size_t rangeLength(std::string_view text) {
    std::size_t at = matchedPrefixLength(text, {"("});
    at += matchedPrefixLength(text.substr(at), {"90%", "95%", "99%"});
    at += leadingRun(text.substr(at), " ");
    const std::size_t word = matchedPrefixLength(text.substr(at), {"CI95", "ci95", "CI", "ci", "range", "Range"});
    if (word == 0) {
        return 0;
    }
    at += word;
    at += leadingRun(text.substr(at), " :=[(");

    const std::size_t lower = numberLength(text.substr(at));
    const bool isFraction = contains(text.substr(at, lower), '.');
    at += lower;
    at += leadingRun(text.substr(at), " ");
    const std::size_t link = matchedPrefixLength(text.substr(at), {",", "-", "–", "to"});
    at += link;
    at += leadingRun(text.substr(at), " ");
    const std::size_t upper = numberLength(text.substr(at));
    if (!isFraction || link == 0 || !contains(text.substr(at, upper), '.')) {
        return 0;
    }
    at += upper;
    return at + leadingRun(text.substr(at), ")]");
}

std::size_t leadingNameLength(std::string_view text) {
    std::string_view name = firstField(text);
    // A comma within brackets, as in "MLP (12,481 parameters)", does not end the name.
    if (contains(name, '(') && !contains(name, ')')) {
        const std::size_t close = text.find_first_of(")=:");
        if (close != std::string_view::npos && text[close] == ')') {
            name = text.substr(0, close + 1);
        }
    }
    const std::size_t nextSeparator = name.find_first_of("=:");
    if (nextSeparator != std::string_view::npos) {
        const std::size_t spaceBeforeLabel = name.rfind(' ', nextSeparator);
        name = name.substr(0, spaceBeforeLabel);
    }
    return std::min({name.size(), text.find("  "), lowerCase(name).find(" fold")});
}

std::optional<std::size_t> textValueLength(std::string_view text, Topic topic, char separator) {
    if (topic == Topic::Params) {
        return std::min(text.find('|'), text.size()); // They have commas and labels of their own.
    }
    if (separator == ':' && isFollowedByName(topic)) {
        return leadingNameLength(text);
    }

    const std::string_view field = firstField(text);
    const std::string_view word = field.substr(0, field.find(' '));
    const bool isMissingOrMistypedScore = topic == Topic::Score && (isMissing(word) || hasDigitAt(word, 0));
    if (separator == '=' || isMissingOrMistypedScore) {
        return word.size();
    }
    return std::nullopt;
}

} // namespace ncv
