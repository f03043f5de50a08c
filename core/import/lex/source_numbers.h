#pragma once

#include "core/base/place.h"
#include "core/table/grid.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline import {

/// Every number of a source with its place, in the order of sheets and lines.
class SourceNumbers {
public:
    /// A line of text, or a row of a sheet.
    struct Line {
        std::uint32_t sheet = 0;
        std::uint32_t number = 0;

        auto operator<=>(const Line&) const = default;
    };

    static SourceNumbers ofText(std::string text);
    /// For workbooks and markup, whose bytes hold many numbers that no person sees: those of the cells, and of what the
    /// reader found beside them.
    static SourceNumbers ofGrids(const std::vector<Grid>& grids);

    std::size_t size() const { return tokens_.size(); }
    std::string_view text(std::size_t index) const {
        return std::string_view(text_).substr(tokens_[index].offset, tokens_[index].length);
    }
    /// The text in which text() points. Empty unless it is the source as a person sees it.
    std::string_view wholeText() const { return isWholeText_ ? std::string_view(text_) : std::string_view(); }

    Line line(std::size_t index) const { return tokens_[index].line; }
    Place place(std::size_t index) const;
    /// Some of the text before and after the number, on its line or in its cell.
    std::string_view textBefore(std::size_t index) const;
    std::string_view textAfter(std::size_t index) const;

    Line lineOf(std::string_view sheet, std::size_t number) const;
    /// The first number on that line or after it.
    std::size_t firstFrom(Line line) const;

private:
    struct Token {
        Line line;
        std::uint32_t offset = 0;
        std::uint32_t length = 0;
    };

    void lex(std::size_t from, Line start);
    void add(std::string_view text, Line start);

    std::string text_;
    bool isWholeText_ = false;
    std::vector<std::string> sheets_;
    std::vector<Token> tokens_;
};

} // namespace ncv::inline import
