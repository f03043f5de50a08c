#include "core/import/lex/number_tokens.h"

namespace ncv::inline import {
namespace {

/// `at` itself if no exponent starts there.
std::size_t endOfExponent(std::string_view text, std::size_t at) {
    if (at >= text.size() || (text[at] != 'e' && text[at] != 'E')) {
        return at;
    }
    const bool hasSign = at + 1 < text.size() && (text[at + 1] == '+' || text[at + 1] == '-');
    const std::size_t digits = at + (hasSign ? 2 : 1);
    return isDigitAt(text, digits) ? endOfDigits(text, digits) : at;
}

bool followsWord(std::string_view text, std::size_t at) {
    return at > 0 && (isLetter(text[at - 1]) || text[at - 1] == '_');
}

} // namespace

std::string_view nextToken(std::string_view text, std::size_t from) {
    for (std::size_t begin = from; begin < text.size(); ++begin) {
        if (!isDigit(text[begin])) {
            continue;
        }
        std::size_t end = endOfDigits(text, begin);
        const bool hasFraction = end < text.size() && text[end] == '.' && isDigitAt(text, end + 1);
        if (!hasFraction && followsWord(text, begin)) {
            begin = end;
            continue;
        }

        // ".85" is a fraction, but the last part of "1.2.3" is not.
        const bool startsWithPoint = !hasFraction && begin > from && text[begin - 1] == '.' &&
                                     !followsWord(text, begin - 1) && !(begin > 1 && isDigit(text[begin - 2]));
        if (hasFraction) {
            end = endOfDigits(text, end + 1);
        } else if (startsWithPoint) {
            --begin;
        }
        return text.substr(begin, endOfExponent(text, end) - begin);
    }
    return {};
}

} // namespace ncv::inline import
