#include "core/import/readers/logs/masked_line.h"

#include "core/base/text.h"
#include "core/import/lex/number_tokens.h"
#include "core/import/names/word_table.h"

#include <algorithm>

namespace ncv::inline import {
namespace {

/// Whether the digits at `at` end a name such as "resnet18".
bool endsName(std::string_view line, std::size_t at) {
    const std::size_t end = at > 0 && line[at - 1] == '_' ? at - 1 : at;
    std::size_t begin = end;
    while (begin > 0 && isLetter(line[begin - 1])) {
        --begin;
    }
    return begin < end && !isOneOf(lowerCase(line.substr(begin, end - begin)), words::gluedCounters);
}

struct LexedNumber {
    std::size_t end = 0;
    bool isWhole = true;
};

LexedNumber numberFrom(std::string_view line, std::size_t at, char mark) {
    constexpr std::size_t group = 4; // ",000"
    std::size_t end = endOfDigits(line, at);
    const bool mayHaveGroups = mark == '.' && end > at && end - at < group && line[at] != '0';
    while (mayHaveGroups && line.substr(end).starts_with(',') && endOfDigits(line, end + 1) == end + group) {
        end += group;
    }

    const std::size_t wholeEnd = end;
    if (line.substr(end).starts_with(mark) && isDigitAt(line, end + 1)) {
        end = endOfDigits(line, end + 1);
    }
    if (end + 2 < line.size() && contains("eE", line[end]) && contains("+-", line[end + 1]) && isDigit(line[end + 2])) {
        end = endOfDigits(line, end + 2);
    }
    return {end, end == wholeEnd};
}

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

MaskedLine::MaskedLine(std::string_view line, DecimalMark mark) : line_(line) {
    const char point = mark == DecimalMark::Point ? '.' : ',';
    text_.reserve(line.size());
    for (std::size_t at = 0; at < line.size();) {
        const char c = line[at];
        const bool mayLead = (c == '-' || c == '.') && (at == 0 || contains(" \t=:,([", line[at - 1]));
        const bool isSigned = mayLead && c == '-' && isDigitAt(line, at + 1);
        if (!isDigit(c) && !isSigned && !(mayLead && c == point && isDigitAt(line, at + 1))) {
            text_ += isMask(c) ? ' ' : c;
            ++at;
            continue;
        }

        const LexedNumber number = numberFrom(line, isSigned ? at + 1 : at, point);
        if (isDigit(c) && endsName(line, at)) {
            text_ += line.substr(at, number.end - at);
        } else {
            numbers_.push_back({text_.size(), number.end});
            text_ += number.isWhole ? wholeMask : fractionMask;
        }
        at = number.end;
    }
}

std::size_t MaskedLine::offsetInLine(std::size_t at) const {
    const auto next = std::ranges::lower_bound(numbers_, at, {}, &Number::mask);
    return next == numbers_.begin() ? at : std::prev(next)->end + (at - std::prev(next)->mask - 1);
}

std::string_view MaskedLine::original(TextSpan span) const {
    return TextSpan{offsetInLine(span.begin), offsetInLine(span.end)}.in(line_);
}

std::size_t LogicalLine::numberOf(std::string_view part) const {
    return number + static_cast<std::size_t>(part.empty() ? 0 : std::count(text.data(), part.data(), '\n'));
}

std::vector<LogicalLine> logicalLinesOf(std::string_view text) {
    static const RE2 wrappedList(R"(\[[-+\d.eE,\sna]*\n[-+\d.eE,\sna]*\][^\n]*)");
    std::vector<LogicalLine> lines;
    for (std::uint32_t number = 1; !text.empty(); ++number) {
        std::string_view line = text.substr(0, text.find('\n'));
        lines.push_back({line, number});
        const std::size_t open = line.rfind('[');
        re2::StringPiece list;
        if (open != std::string_view::npos && line.find(']', open) == std::string_view::npos &&
            wrappedList.Match(pieceOf(text), open, text.size(), RE2::ANCHOR_START, &list, 1)) {
            line = lines.back().text = text.substr(0, open + list.size());
            number += static_cast<std::uint32_t>(std::ranges::count(line, '\n'));
        }
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return lines;
}

DecimalMark decimalMarkOfLog(std::string_view text) {
    const auto standsBetweenDigits = [&](char mark) {
        for (std::size_t at = text.find(mark, 1); at != std::string_view::npos; at = text.find(mark, at + 1)) {
            if (isDigit(text[at - 1]) && isDigitAt(text, at + 1)) {
                return true;
            }
        }
        return false;
    };
    return !standsBetweenDigits('.') && standsBetweenDigits(',') ? DecimalMark::Comma : DecimalMark::Point;
}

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
