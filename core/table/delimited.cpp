#include "core/table/delimited.h"

#include "core/base/formula_guard.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/table/findings.h"

#include <algorithm>

namespace ncv::inline table {

std::optional<std::string_view> DelimitedRows::takeQuoted() {
    const std::size_t open = rest_.find_first_not_of(' ');
    if (open == std::string_view::npos || rest_[open] != '"') {
        return std::nullopt;
    }

    // Two quotation marks in a row stand for one within the cell.
    std::size_t close = rest_.find('"', open + 1);
    while (close != std::string_view::npos && rest_.substr(close).starts_with("\"\"")) {
        close = rest_.find('"', close + 2);
    }
    if (close == std::string_view::npos) {
        openQuote_ = true;
        return std::nullopt;
    }

    const std::size_t after = std::min(rest_.find_first_not_of(' ', close + 1), rest_.size());
    std::string_view cell = rest_.substr(open + 1, close - open - 1);
    const bool cellGoesOn = after < rest_.size() && rest_[after] != delimiter_ && rest_[after] != '\n';
    if (cellGoesOn) {
        openQuote_ = openQuote_ || contains(cell, '\n');
        return std::nullopt; // The marks are part of the text, as in: "a" or "b"
    }

    nextLine_ += static_cast<std::size_t>(std::ranges::count(cell, '\n'));
    if (contains(cell, '"')) {
        cell = unescaped_.emplace_back(replaceAll(cell, "\"\"", "\""));
    }
    rest_.remove_prefix(after);
    return cell;
}

/// Takes a cell up to, but not including, the delimiter or line end after it.
std::string_view DelimitedRows::takeCell() {
    if (rest_.starts_with('"') || rest_.starts_with(' ')) {
        if (const auto quoted = takeQuoted()) {
            return *quoted;
        }
    }

    std::size_t length = 0;
    while (length < rest_.size() && rest_[length] != delimiter_ && rest_[length] != '\n') {
        ++length;
    }
    const std::string_view cell = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return cell;
}

bool DelimitedRows::next() {
    if (rest_.empty()) {
        return false;
    }
    cells_.clear();
    unescaped_.clear();
    openQuote_ = false;
    line_ = nextLine_++;

    bool rowEnds = false;
    while (!rowEnds) {
        cells_.push_back(takeCell());
        if (rest_.empty()) {
            break;
        }
        rowEnds = rest_.front() == '\n';
        rest_.remove_prefix(1);
    }
    return true;
}

void refuseOpenQuote(std::size_t line) {
    throw Refusal("open_quote", "A quotation mark is opened and never closed.", {"Close it, or remove it."},
                  {.line = line});
}

Grid readDelimited(std::string_view text, Dialect dialect) {
    Grid grid;
    grid.info.delimiter = dialect.delimiter;
    grid.info.mark = dialect.suggestedMark();

    DelimitedRows rows(text.substr(dialect.start), dialect.delimiter, dialect.firstLine());
    for (std::string_view line = rows.rest(); rows.next(); line = rows.rest()) {
        if (rows.hasOpenQuote()) {
            refuseOpenQuote(rows.line());
        }
        grid.startRow();

        // In a table of one column, pandas writes a missing value as "", so that it is no blank line.
        if (line.starts_with("\"\"\n") && grid.rows() > 1) {
            grid.add("NaN", originAt(rows.line(), 1));
            continue;
        }
        std::size_t column = 0;
        for (const std::string_view cell : rows.cells()) {
            grid.add(unguarded(cell), originAt(rows.line(), ++column));
        }
    }
    return grid;
}

} // namespace ncv::inline table
