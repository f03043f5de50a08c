#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/table/delimited.h"
#include "core/table/number_cells.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv::inline table {

// Detects the delimiter of a text.

namespace {

// A delimiter is tried on the first sampledRows rows. Where rows are very long, sampledBytes ends the sample sooner.
constexpr std::size_t sampledRows = 200;
constexpr std::size_t sampledBytes = 200'000;
constexpr std::size_t fewestSampledRows = 6;

/// How well a delimiter cuts the first rows into a table.
struct DelimiterFit {
    std::size_t numericCharacters = 0; ///< In rows of several cells.
    std::size_t agreeingRows = 0;      ///< Rows that have the commonest number of cells, above one.
    std::size_t rows = 0;              ///< Rows that are not blank.

    bool isBetterThan(const DelimiterFit& other) const {
        return std::pair(numericCharacters, agreeingRows) > std::pair(other.numericCharacters, other.agreeingRows);
    }
};

/// The characters of the cells that are numbers, lists of numbers or means with a spread, each with its delimiter.
std::size_t numericCharactersIn(const std::vector<std::string_view>& cells) {
    std::size_t count = 0;
    for (const std::string_view cell : cells) {
        if (looksNumeric(cell) || bracketedNumbers(cell) || splitOffSpread(trim(cell))) {
            count += trim(cell).size() + 1;
        }
    }
    return count;
}

DelimiterFit fitOf(std::string_view text, char delimiter) {
    DelimiterFit fit;
    DelimitedRows rows(text, delimiter);
    const auto sampledEnough = [&] {
        const std::size_t bytesRead = text.size() - rows.rest().size();
        return fit.rows >= sampledRows || (fit.rows >= fewestSampledRows && bytesRead > sampledBytes);
    };

    std::map<std::size_t, std::size_t> rowsOfWidth;
    while (!sampledEnough() && rows.next()) {
        const std::vector<std::string_view>& cells = rows.cells();
        if (cells.size() > 1) {
            ++fit.rows;
            fit.agreeingRows = std::max(fit.agreeingRows, ++rowsOfWidth[cells.size()]);
            fit.numericCharacters += numericCharactersIn(cells);
        } else if (!trim(cells.front()).empty()) {
            ++fit.rows;
        }
    }
    return fit;
}

/// "0,85" on every line is one column, unless a header with a comma or a count down the left says otherwise.
bool isColumnOfDecimalCommas(std::string_view text) {
    constexpr std::size_t inspectedBytes = 20'000;
    constexpr std::size_t shortestCount = 3; // "1,5" and "2,5" alone may well be fractions.

    std::size_t numbers = 0;
    bool countsUp = true;
    for (const std::string_view line : split(text.substr(0, inspectedBytes), '\n')) {
        if (!contains(line, ',')) {
            continue;
        }
        if (!looksNumeric(line) && numbers < sampledRows) {
            return false;
        }
        ++numbers;
        countsUp = countsUp && trim(line).starts_with(cat(numbers, ","));
    }

    const bool hasRowNumbers = countsUp && numbers >= shortestCount;
    return numbers > 0 && !hasRowNumbers;
}

/// The dialect that a first line such as "sep=;" states, as it does for Excel.
std::optional<Dialect> statedDialect(std::string_view text) {
    constexpr std::string_view prefix = "sep=";
    constexpr std::size_t inspectedBytes = 40;

    const std::size_t lineEnd = text.find('\n');
    if (lineEnd == std::string_view::npos) {
        return std::nullopt;
    }
    const std::string line = replaceAll(lowerCase(text.substr(0, std::min(lineEnd, inspectedBytes))), "\"", "");
    if (!line.starts_with(prefix) || line.size() == prefix.size() || !isAscii(line[prefix.size()])) {
        return std::nullopt;
    }
    return Dialect{.delimiter = line[prefix.size()], .start = lineEnd + 1};
}

} // namespace

Dialect detectDialect(std::string_view text) {
    if (const std::optional<Dialect> stated = statedDialect(text)) {
        return *stated;
    }

    Dialect best;
    DelimiterFit bestFit;
    for (const char delimiter : {'\t', ';', ',', '|'}) {
        const DelimiterFit fit = fitOf(text, delimiter);

        // Tabs are never inside a value, so rows that agree on them settle it.
        const bool halfOfRowsAgree = fit.agreeingRows > 0 && 2 * fit.agreeingRows >= fit.rows;
        if (delimiter == '\t' && halfOfRowsAgree && fit.numericCharacters > 0) {
            return {.delimiter = delimiter, .numericCharacters = text.size()};
        }
        if (fit.isBetterThan(bestFit)) {
            best = {.delimiter = delimiter, .numericCharacters = fit.numericCharacters};
            bestFit = fit;
        }
    }

    const bool commasAreDecimal = best.delimiter == ',' && isColumnOfDecimalCommas(text);
    const bool formsNoTable = bestFit.numericCharacters == 0 && 2 * bestFit.agreeingRows <= bestFit.rows;
    if (commasAreDecimal || formsNoTable) {
        return {};
    }
    return best;
}

} // namespace ncv::inline table
