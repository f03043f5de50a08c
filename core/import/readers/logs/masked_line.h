#pragma once

#include "core/base/numbers.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline import {

/// Each of these stands for a number, with its sign.
constexpr char wholeMask = '\x01';
constexpr char fractionMask = '\x02';

constexpr bool isMask(char c) {
    return c == wholeMask || c == fractionMask;
}

/// A part of a masked text.
struct TextSpan {
    std::size_t begin = 0;
    std::size_t end = 0;

    bool empty() const { return begin >= end; }
    std::string_view in(std::string_view text) const { return empty() ? "" : text.substr(begin, end - begin); }
};

/// A line with its numbers masked. Lines that one statement of a program printed have the same text. Digits that end a
/// name stay, as in "F1" and "resnet18", unless the name is a counter's, as in "fold3".
class MaskedLine {
public:
    MaskedLine(std::string_view line, DecimalMark mark);

    const std::string& text() const { return text_; }
    std::string_view line() const { return line_; }
    /// The span of the masked text, as the line has it.
    std::string_view original(TextSpan span) const;

private:
    struct Number {
        std::size_t mask = 0; ///< Its place in the text.
        std::size_t end = 0;  ///< In the line.
    };

    std::size_t offsetInLine(std::size_t at) const;

    std::string_view line_;
    std::string text_;
    std::vector<Number> numbers_;
};

/// A line, with those over which a list in it wraps.
struct LogicalLine {
    std::string_view text;
    std::uint32_t number = 0;

    /// The line on which a part of the text stands.
    std::size_t numberOf(std::string_view part) const;
};

std::vector<LogicalLine> logicalLinesOf(std::string_view text);

/// Comma if no number of the text has a point, and some have a comma.
DecimalMark decimalMarkOfLog(std::string_view text);

// Cuts the words of a masked line where its writer set them apart.

/// Without spaces, quotation marks, bullets and rules at its ends.
TextSpan trimmed(std::string_view text, TextSpan span);

/// The parts between bars, commas, colons, brackets, dashes and wide gaps. Parentheses that close keep theirs whole.
std::vector<TextSpan> segmentsOf(std::string_view text, TextSpan span);

/// The last word of the span.
TextSpan lastWordOf(std::string_view text, TextSpan span);

/// Where the bracket or brace at `open` closes. The text's size if it does not.
std::size_t closingOf(std::string_view text, std::size_t open);

} // namespace ncv::inline import
