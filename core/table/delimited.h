#pragma once

#include "core/base/numbers.h"
#include "core/table/grid.h"

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline table {

/// Walks through the rows of delimited text without copying it.
class DelimitedRows {
public:
    /// A delimiter of '\n' gives one cell a line.
    DelimitedRows(std::string_view text, char delimiter, std::size_t firstLine = 1)
        : rest_(text), delimiter_(delimiter), nextLine_(firstLine) {}

    /// False after the last row.
    bool next();
    /// Valid until the next call of next().
    const std::vector<std::string_view>& cells() const { return cells_; }
    std::size_t line() const { return line_; }
    std::string_view rest() const { return rest_; }
    /// The row opens a quotation mark that nothing closes. The mark was then taken as text.
    bool hasOpenQuote() const { return openQuote_; }

private:
    std::string_view takeCell();
    /// Takes nothing, and returns nothing, unless the next cell stands wholly between quotation marks.
    std::optional<std::string_view> takeQuoted();

    std::string_view rest_;
    char delimiter_;
    std::size_t line_ = 0;
    std::size_t nextLine_;
    bool openQuote_ = false;
    std::vector<std::string_view> cells_;
    std::deque<std::string> unescaped_; ///< Owns the row's cells that had doubled quotation marks.
};

/// How delimited text is laid out. A delimiter of '\n' means a single column.
struct Dialect {
    char delimiter = '\n';
    std::size_t start = 0; ///< Where the table starts: after a "sep=" line, if there is one.

    std::size_t numericCharacters = 0; ///< How much of the first rows it turns into numbers.

    std::size_t firstLine() const { return start > 0 ? 2 : 1; }
    /// Semicolons are what spreadsheets use where the comma is the decimal mark.
    std::optional<DecimalMark> suggestedMark() const {
        return delimiter == ';' ? std::optional(DecimalMark::Comma) : std::nullopt;
    }
};

/// The delimiter under which most of the text's first rows turn into numbers.
Dialect detectDialect(std::string_view text);
Grid readDelimited(std::string_view text, Dialect dialect);

[[noreturn]] void refuseOpenQuote(std::size_t line);

} // namespace ncv::inline table
