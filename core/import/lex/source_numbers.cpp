#include "core/import/lex/source_numbers.h"

#include "core/base/cancellation.h"
#include "core/base/ranges.h"
#include "core/import/lex/number_tokens.h"
#include "core/table/findings.h"

#include <algorithm>
#include <span>
#include <utility>

namespace ncv::inline import {

namespace {

constexpr std::size_t longestContext = 60; // A line may hold a whole file.

} // namespace

SourceNumbers SourceNumbers::ofText(std::string text) {
    SourceNumbers numbers;
    numbers.text_ = std::move(text);
    numbers.isWholeText_ = true;
    numbers.sheets_.emplace_back();
    constexpr std::size_t usualBytesPerNumber = 6; // So that the list is seldom copied as it grows.
    numbers.tokens_.reserve(numbers.text_.size() / usualBytesPerNumber);
    numbers.lex(0, {.number = 1});
    return numbers;
}

SourceNumbers SourceNumbers::ofGrids(const std::vector<Grid>& grids) {
    SourceNumbers numbers;
    for (const Grid& grid : grids) {
        refuseIfCancelled();
        appendOnce(numbers.sheets_, grid.info.name);
        const std::uint32_t sheet = numbers.lineOf(grid.info.name, 0).sheet;
        // A cell's own line ends do not move it to another row.
        const auto addAt = [&](std::string_view text, Origin origin) { numbers.add(text, {sheet, origin.line}); };

        for (std::size_t row = 0; row < grid.rows(); ++row) {
            for (std::size_t column = 0; column < grid.width(row); ++column) {
                addAt(grid.text(row, column), grid.origin(row, column));
            }
        }
        for (const Dismissal& dismissal : grid.info.findings.dismissals) {
            addAt(dismissal.excerpt.text, dismissal.excerpt.origin);
        }
        for (const Excerpt& prose : grid.info.findings.prose) {
            addAt(prose.text, prose.origin);
        }
    }
    std::ranges::stable_sort(numbers.tokens_, {}, &Token::line);
    return numbers;
}

void SourceNumbers::add(std::string_view text, Line start) {
    const std::size_t from = text_.size();
    text_.append(text).push_back('\n');
    const std::size_t first = tokens_.size();
    lex(from, start);
    for (Token& token : std::span(tokens_).subspan(first)) {
        token.line = start;
    }
}

void SourceNumbers::lex(std::size_t from, Line start) {
    forEachToken(std::string_view(text_).substr(from), [&](std::string_view token, std::size_t linesDown) {
        tokens_.push_back({{start.sheet, static_cast<std::uint32_t>(start.number + linesDown)},
                           static_cast<std::uint32_t>(token.data() - text_.data()),
                           static_cast<std::uint32_t>(token.size())});
    });
}

Place SourceNumbers::place(std::size_t index) const {
    return {.sheet = sheets_[line(index).sheet], .line = line(index).number};
}

std::string_view SourceNumbers::textBefore(std::size_t index) const {
    const std::size_t length = std::min<std::size_t>(tokens_[index].offset, longestContext);
    const std::string_view start = std::string_view(text_).substr(tokens_[index].offset - length, length);
    return start.substr(start.rfind('\n') + 1);
}

std::string_view SourceNumbers::textAfter(std::size_t index) const {
    const std::string_view rest =
        std::string_view(text_).substr(tokens_[index].offset + tokens_[index].length, longestContext);
    return rest.substr(0, rest.find('\n'));
}

SourceNumbers::Line SourceNumbers::lineOf(std::string_view sheet, std::size_t number) const {
    const auto index = std::ranges::find(sheets_, sheet) - sheets_.begin();
    return {static_cast<std::uint32_t>(index), static_cast<std::uint32_t>(number)};
}

std::size_t SourceNumbers::firstFrom(Line line) const {
    return std::ranges::lower_bound(tokens_, line, {}, &Token::line) - tokens_.begin();
}

} // namespace ncv::inline import
