#include "core/import/readers/prints/tokens.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/study/fold_labels.h"

#include <algorithm>

namespace ncv::inline import {
namespace {

/// Where the quotation that `text` starts with is closed, or 0 if there is none.
std::size_t closingQuotePosition(std::string_view text) {
    if (text.front() != '"') {
        return 0;
    }
    const std::size_t position = text.find('"', 1);
    return position == std::string_view::npos ? 0 : position;
}

/// A token ends at the first space outside quotation marks and brackets.
std::size_t tokenLength(std::string_view rest) {
    int depth = 0;
    for (std::size_t at = closingQuotePosition(rest); at < rest.size(); ++at) {
        const char c = rest[at];
        if (isDigit(c)) {
            continue;
        }

        if (c == ' ') {
            // The printer may have cut off a closing bracket, so a wide gap or an ellipsis always ends the token.
            if (depth <= 0 || rest.substr(at).starts_with("  ") || rest.substr(0, at).ends_with("...")) {
                return at;
            }
        } else if (contains("([{", c)) {
            ++depth;
        } else if (contains(")]}", c)) {
            --depth;
        }
    }
    return rest.size();
}

bool endsWithPlusMinus(std::string_view text) {
    return text.ends_with("±") || text.ends_with("+/-");
}

/// "0.84 (0.02)".
bool areValueAndSpread(std::string_view left, std::string_view right) {
    return right.starts_with('(') && looksNumeric(left) && contains(right, '.') && !contains(right, ',');
}

/// "Fold 1".
bool areWordAndLabelNumber(std::string_view left, std::string_view right) {
    if (!isLetter(left.front()) || !isDigit(right.front())) {
        return false;
    }
    return isOneOf(lowerCase(left), "fold|split|repeat") && labelNumber(right) && !contains(right, '.');
}

/// Whether two texts with a single space between them are one token.
bool belongTogether(std::string_view left, std::string_view right) {
    if (left.ends_with(',') || endsWithPlusMinus(left) || endsWithPlusMinus(right) || right == "%") {
        return true;
    }
    return areValueAndSpread(left, right) || areWordAndLabelNumber(left, right);
}

std::string_view withoutFrame(std::string_view text) {
    const std::size_t first = text.find_first_not_of("[(|-");
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of("]):|") + 1 - first);
}

bool isClockTime(const Token& token) {
    const std::string_view text = withoutFrame(token.text);
    return !text.empty() && isDigit(text.front()) && std::ranges::count(text, ':') >= 2;
}

bool isLogLevel(const Token& token) {
    const std::string_view text = withoutFrame(token.text);
    return isOneOf(text.substr(0, text.find(':')), "INFO|DEBUG|WARN|WARNING|CRITICAL|SUCCESS");
}

bool isWordToken(const Token& token) {
    return isLetter(token.text.front()) && !isOneOf(token.text, "NaN|nan|NA");
}

} // namespace

TokenLine tokensOf(std::string_view line) {
    TokenLine tokens;
    std::size_t bytesRead = 0;
    std::size_t charactersRead = 0;
    for (std::size_t at = line.find_first_not_of(' '); at != std::string_view::npos;
         at = line.find_first_not_of(' ', bytesRead)) {
        const std::string_view text = line.substr(at, tokenLength(line.substr(at)));
        const std::size_t spaces = at - bytesRead;
        const std::size_t begin = charactersRead + spaces;
        const std::size_t end = begin + characterCount(text);

        if (!tokens.empty() && spaces == 1 && belongTogether(tokens.back().text, text)) {
            Token& previous = tokens.back();
            previous.text = textSpanning(previous.text, text);
            previous.end = end;
            previous.numeric = looksNumeric(previous.text);
        } else {
            tokens.push_back({.text = text, .begin = begin, .end = end, .numeric = looksNumeric(text)});
        }

        bytesRead = at + text.size();
        charactersRead = end;
    }
    return tokens;
}

bool isLoggersLine(const TokenLine& line) {
    constexpr std::size_t longestPrefix = 7; // A date, a time, a logger's name and a level, with dashes between them.
    const auto prefix = firstItems(line, longestPrefix);
    const auto firstNumber = std::ranges::find_if(prefix, &Token::numeric);
    const bool hasLevel = std::any_of(prefix.begin(), firstNumber, isLogLevel);
    const bool hasTime = std::any_of(prefix.begin(), firstNumber, isClockTime);
    if (hasLevel) {
        return hasTime || isLogLevel(line.front());
    }
    // A table's row may start with a time too, but goes on with numbers.
    return hasTime && std::ranges::none_of(line, &Token::numeric) && std::ranges::any_of(line, isWordToken);
}

bool readsLikeSentence(const TokenLine& line) {
    constexpr std::ptrdiff_t fewestWords = 3;
    if (line.front().begin > 0 || !isWordToken(line.front()) ||
        std::ranges::adjacent_find(line, isWideGapBetween) != line.end()) {
        return false;
    }
    const std::ptrdiff_t words = std::ranges::count_if(line, isWordToken);
    return words >= fewestWords && words > std::ranges::count_if(line, &Token::numeric);
}

} // namespace ncv::inline import
