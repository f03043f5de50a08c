#include "core/import/readers/prints/prose_lines.h"

#include "core/base/text.h"

#include <algorithm>
#include <span>
#include <string_view>

namespace ncv::inline import {
namespace {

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

bool isLoggersLine(const TokenLine& line) {
    constexpr std::size_t longestPrefix = 7; // A date, a time, a logger's name and a level, with dashes between them.
    const auto prefix = std::span(line).first(std::min(line.size(), longestPrefix));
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
