#pragma once

#include "core/import/pointing/pattern.h"
#include "core/import/readers/logs/line_template.h"
#include "core/import/readers/logs/masked_line.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline import {

/// The parts of a line that the user has pointed at, each with its slot.
using Marks = std::vector<Capture>;

/// Of two parts of one text.
bool overlap(std::string_view a, std::string_view b);
bool isMarked(const Marks& marks, std::string_view part);

/// One line of a text, and the lines that the same statement printed.
class PointedLine {
public:
    PointedLine(std::string_view text, std::size_t offset);

    std::string_view text() const { return masked_.line(); }

    /// `character` is one byte of the line.
    Capture valueAround(std::string_view character) const;

    /// The number that the line calls its fold, or else one that counts from 0 or 1 through the lines like it.
    std::optional<std::string_view> fold() const;

    /// The place of a number in some earlier line, such as "== round 2 ==", that counts the folds of the lines that
    /// `scores` matches: few headings have none of those. Unless it says "fold", none has two.
    std::optional<std::string_view> foldInHeading(const Pattern& scores) const;

    /// The plainest pattern that takes no lines of other statements.
    std::string patternFor(Marks marks) const;

private:
    PointedLine(std::vector<LogicalLine> lines, std::string_view line, DecimalMark mark);

    /// "Tiny UNet" for a word of "<Tiny UNet>".
    std::string_view wholeNameAround(std::string_view word) const;

    /// Where the message starts. A word with a digit straight after a logger's prefix is a machine's name: "gpu2".
    const char* startOfMessage() const;
    static std::vector<std::string_view> fieldsOf(std::string_view line);

    /// Where a line ends in several bare numbers, the nearest line of as many words above it names them.
    std::string headerAbove(std::string_view value) const;

    std::vector<std::size_t> masks() const;

    bool countsUp(std::size_t mask) const;

    std::size_t countMatches(const std::string& text) const;

    bool takesMarks(const std::string& pattern, const Marks& marks) const;

    /// The line with slots for the marks, and `anyNumber` for its other numbers. Unless whole, it stops at the first of
    /// those after the last mark.
    std::string written(const Marks& marks, std::string_view anyNumber, bool isWhole) const;

    DecimalMark mark_;
    std::vector<LogicalLine> lines_;
    MaskedLine masked_;
    LineTemplate shape_;
};

} // namespace ncv::inline import
