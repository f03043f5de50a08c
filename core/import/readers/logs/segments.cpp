#include "core/import/readers/logs/segments.h"

#include "core/base/text.h"

#include <algorithm>

namespace ncv::inline import {
namespace {

/// In UTF-8, dashes, arrows and the parts of boxes and bars are three bytes that start so.
constexpr std::size_t symbolLength = 3;

bool startsSymbol(std::string_view rest) {
    return rest.size() >= symbolLength && rest[0] == '\xE2' && contains("\x80\x94\x95\x96\x9C\x9E", rest[1]);
}

/// The length of the separator at the start of `rest`, or 0.
std::size_t separatorAt(std::string_view rest) {
    if (contains("|,;:=\t[]{}()>", rest.front())) {
        return 1;
    }
    for (const std::string_view separator : {" - ", "  ", ". ", "..", "--", "：", "，"}) {
        if (rest.starts_with(separator)) {
            return separator.size();
        }
    }
    return startsSymbol(rest) || rest.starts_with("→") ? symbolLength : 0;
}

} // namespace

TextSpan trimmed(std::string_view text, TextSpan span) {
    constexpr std::string_view decoration = " \t\n\r'\"`*#_-.~+";
    while (!span.empty() && contains(decoration, text[span.begin])) {
        ++span.begin;
    }
    // A sign that touches a word is the word's, as in "LR-".
    const auto endsInSign = [&] {
        return contains("+-", text[span.end - 1]) && span.end - span.begin > 1 && isUpper(text[span.end - 2]);
    };
    while (!span.empty() && !endsInSign() && contains(decoration, text[span.end - 1])) {
        --span.end;
    }
    return span;
}

std::vector<TextSpan> segmentsOf(std::string_view text, TextSpan span) {
    text = text.substr(0, span.end);
    std::vector<TextSpan> segments;
    std::size_t begin = span.begin;
    const auto close = [&](std::size_t end) {
        if (const TextSpan segment = trimmed(text, {begin, end}); !segment.empty()) {
            segments.push_back(segment);
        }
    };

    for (std::size_t at = span.begin; at < span.end;) {
        const std::size_t closing = text[at] == '(' ? closingOf(text, at) : text.size();
        if (closing < text.size()) {
            at = closing + 1;
        } else if (const std::size_t length = separatorAt(text.substr(at)); length > 0) {
            close(at);
            begin = at += length;
        } else {
            ++at;
        }
    }
    close(span.end);
    return segments;
}

TextSpan lastWordOf(std::string_view text, TextSpan span) {
    std::size_t begin = span.end;
    while (begin > span.begin && isLetter(text[begin - 1])) {
        --begin;
    }
    return {begin, span.end};
}

std::size_t closingOf(std::string_view text, std::size_t open) {
    int depth = 0;
    for (std::size_t at = open; at < text.size(); ++at) {
        depth += contains("([{", text[at]) ? 1 : 0;
        depth -= contains(")]}", text[at]) ? 1 : 0;
        if (depth == 0) {
            return at;
        }
    }
    return text.size();
}

} // namespace ncv::inline import
