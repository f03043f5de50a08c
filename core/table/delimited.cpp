#include "core/table/delimited.h"

#include "core/base/formula_guard.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/table/number_lists.h"

#include <algorithm>
#include <map>
#include <utility>

namespace ncv {
namespace {

constexpr std::size_t sampledRows = 200;

struct Fit {
    std::size_t numericCharacters = 0; ///< In rows of several cells.
    std::size_t agreeingRows = 0;      ///< Rows that have the commonest number of cells, above one.
    std::size_t rows = 0;
};

Fit fitOf(std::string_view text, char delimiter) {
    Fit fit;
    std::map<std::size_t, std::size_t> widths;
    DelimitedRows rows(text, delimiter);
    const auto sampledEnough = [&] {
        return fit.rows >= sampledRows || (fit.rows > 5 && text.size() - rows.rest().size() > 200'000);
    };
    while (!sampledEnough() && rows.next()) {
        const auto& cells = rows.cells();
        fit.rows += cells.size() > 1 || !trim(cells.front()).empty() ? 1U : 0U;
        if (cells.size() > 1) {
            fit.agreeingRows = std::max(fit.agreeingRows, ++widths[cells.size()]);
            for (const std::string_view cell : cells) {
                fit.numericCharacters += looksNumeric(cell) || bracketedNumbers(cell) ? trim(cell).size() + 1 : 0;
            }
        }
    }
    return fit;
}

/// "0,85" on every line is one column, unless a header with a comma or a count down the left says otherwise.
bool isColumnOfDecimalCommas(std::string_view text) {
    std::size_t numbers = 0;
    bool counting = true;
    for (const std::string_view line : split(text.substr(0, 20'000), '\n')) {
        if (!contains(line, ',')) {
            continue;
        }
        if (!looksNumeric(line) && numbers < sampledRows) {
            return false;
        }
        ++numbers;
        counting = counting && trim(line).starts_with(cat(numbers, ","));
    }
    return numbers > 0 && !(counting && numbers > 2);
}

} // namespace

std::optional<std::string_view> DelimitedRows::takeQuoted() {
    const std::size_t open = rest_.find_first_not_of(' ');
    if (open == std::string_view::npos || rest_[open] != '"') {
        return std::nullopt;
    }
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
    if (after < rest_.size() && rest_[after] != delimiter_ && rest_[after] != '\n') {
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

bool DelimitedRows::next() {
    if (rest_.empty()) {
        return false;
    }
    cells_.clear();
    unescaped_.clear();
    openQuote_ = false;
    line_ = nextLine_++;
    for (char end = 0; end != '\n';) {
        const bool mayBeQuoted = !rest_.empty() && (rest_.front() == '"' || rest_.front() == ' ');
        if (const auto quoted = mayBeQuoted ? takeQuoted() : std::nullopt) {
            cells_.push_back(*quoted);
        } else {
            std::size_t length = 0;
            while (length < rest_.size() && rest_[length] != delimiter_ && rest_[length] != '\n') {
                ++length;
            }
            cells_.push_back(rest_.substr(0, length));
            rest_.remove_prefix(length);
        }
        end = rest_.empty() ? '\n' : rest_.front();
        rest_.remove_prefix(rest_.empty() ? 0 : 1);
    }
    return true;
}

Dialect detectDialect(std::string_view text) {
    const std::size_t lineEnd = text.find('\n');
    const std::string first = replaceAll(lowerCase(text.substr(0, std::min<std::size_t>(lineEnd, 40))), "\"", "");
    if (first.starts_with("sep=") && first.size() > 4 && lineEnd != std::string_view::npos && isAscii(first[4])) {
        return {first[4], lineEnd + 1};
    }
    Dialect best;
    Fit bestFit;
    for (const char delimiter : {'\t', ';', ',', '|'}) {
        const Fit fit = fitOf(text, delimiter);
        // Tabs are never inside a value, so rows that agree on them settle it.
        if (delimiter == '\t' && fit.agreeingRows > 0 && 2 * fit.agreeingRows >= fit.rows &&
            fit.numericCharacters > 0) {
            return {delimiter, 0, text.size()};
        }
        if (std::pair(fit.numericCharacters, fit.agreeingRows) >
            std::pair(bestFit.numericCharacters, bestFit.agreeingRows)) {
            best = {delimiter, 0, fit.numericCharacters};
            bestFit = fit;
        }
    }
    const bool oneColumn = (best.delimiter == ',' && isColumnOfDecimalCommas(text)) ||
                           (bestFit.numericCharacters == 0 && 2 * bestFit.agreeingRows <= bestFit.rows);
    return oneColumn ? Dialect() : best;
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
        std::size_t column = 0;
        for (const std::string_view cell : rows.cells()) {
            // In a table of one column, pandas writes a missing value as "", so that it is no blank line.
            grid.add(line.starts_with("\"\"\n") && grid.rows() > 1 ? "NaN" : unguarded(cell),
                     originAt(rows.line(), ++column));
        }
    }
    return grid;
}

} // namespace ncv
