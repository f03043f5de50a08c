#include "core/learn/data/table_reading.h"

#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/study/plan/plan_options.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <string_view>

namespace ncv::inline learn {
namespace {

using TextRow = std::vector<std::string>;

/// The header is looked for among this many rows, and set beside as many.
constexpr std::size_t headerSearchRows = 20;

std::vector<TextRow> nextRows(SourceRows rows) {
    std::vector<TextRow> found;
    while (found.size() < headerSearchRows && rows.next()) {
        found.emplace_back(rows.cells().begin(), rows.cells().end());
    }
    return found;
}

std::size_t filledWidth(const TextRow& row) {
    const auto last = std::find_if(row.rbegin(), row.rend(), [](const std::string& cell) { return !cell.empty(); });
    return static_cast<std::size_t>(row.rend() - last);
}

std::string_view cellOf(const TextRow& row, std::size_t column) {
    return column < row.size() ? std::string_view(row[column]) : "";
}

/// The table starts at the first row that is at least half as full as the fullest; the rows above it are titles.
std::size_t fewestHeaderCells(const DataSource& source) {
    const std::vector<std::size_t> counts = transformed(
        nextRows(SourceRows(source)), [&](const TextRow& row) { return filledCount({row.begin(), row.end()}); });
    if (counts.size() < 2 || std::ranges::max(counts) < 2) {
        throw Refusal("no_table", "No data table was found.",
                      {"It needs a column for the target, at least one other column, and a row for each case."});
    }
    return std::max<std::size_t>(2, (std::ranges::max(counts) + 1) / 2);
}

std::vector<double> numbersInRow(const TextRow& row) {
    std::vector<double> numbers;
    for (const std::string& cell : row) {
        appendIfAny(numbers, parseNumber(cell, decimalMarkOf(cell, DecimalMark::Point)));
    }
    return numbers;
}

/// As years do, and pandas' 0, 1, 2.
bool countsUp(const TextRow& row) {
    const std::vector<double> numbers = numbersInRow(row);
    const auto stepsOtherwise = [](double a, double b) { return b != a + 1; };
    return numbers.size() >= 2 && std::ranges::adjacent_find(numbers, stepsOtherwise) == numbers.end();
}

/// As wavelengths do. Three measurements rise by chance in one row of six, so a few must also be whole numbers.
bool risesThroughout(const TextRow& row) {
    const std::vector<double> numbers = numbersInRow(row);
    const bool areAllWhole = std::ranges::all_of(numbers, [](double number) { return number == std::floor(number); });
    const std::size_t leastRising = areAllWhole ? 3 : 6;
    return numbers.size() >= leastRising && std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end();
}

/// Numbers name columns if they have an order that the rows below lack.
bool areNumberedNames(const TextRow& first, const std::vector<TextRow>& below) {
    return countsUp(first) ? below.empty() || !countsUp(below.front())
                           : risesThroughout(first) && std::ranges::none_of(below, risesThroughout);
}

/// Whether the first row is of a piece with those below: a number over numbers, and a category over its like.
bool isFirstCase(const TextRow& first, const std::vector<TextRow>& below) {
    std::size_t alike = 0;
    std::size_t unlike = 0;
    for (std::size_t column = 0; column < first.size(); ++column) {
        std::multiset<std::string_view> cells;
        for (const TextRow& row : below) {
            if (!isMissing(cellOf(row, column))) {
                cells.insert(cellOf(row, column));
            }
        }
        if (cells.empty() || isMissing(first[column])) {
            continue;
        }
        if (2 * std::ranges::count_if(cells, [](std::string_view cell) { return looksNumeric(cell); }) >
            std::ssize(cells)) {
            if (!looksNumeric(first[column])) {
                return false;
            }
            ++alike;
        } else if (cells.contains(first[column])) {
            ++alike;
        } else if (2 * std::set(cells.begin(), cells.end()).size() <= cells.size()) {
            ++unlike;
        }
    }
    return alike > unlike && !areNumberedNames(first, below);
}

std::vector<std::string> distinctNames(const TextRow& names, std::size_t firstColumn) {
    std::vector<std::string> distinct;
    std::set<std::string> seen;
    for (std::size_t column = firstColumn; column < names.size(); ++column) {
        distinct.push_back(names[column].empty() ? cat("column ", column - firstColumn + 1) : names[column]);
        if (!seen.insert(distinct.back()).second) {
            throw Refusal("repeated_column", cat("Two columns are named ", inQuotes(distinct.back()), "."),
                          {"Give each a name of its own.",
                           {planChoice("transpose", "", "Or, if each case has a column, swap rows and columns")}});
        }
    }
    return distinct;
}

} // namespace

DataHeader findDataHeader(const DataSource& source, std::optional<bool> hasHeader) {
    const std::size_t fewestCells = fewestHeaderCells(source);
    SourceRows rows(source);
    while (filledCount(rows.cells()) < fewestCells) {
        rows.next();
    }
    TextRow names(rows.cells().begin(), rows.cells().end());
    const std::vector<TextRow> below = nextRows(SourceRows(source, rows.end()));

    const bool isDeclared = source.grid && source.grid->info.hasHeaderRow;
    // R leaves the name of its row names out, and with it their place.
    const bool lacksCorner =
        !source.grid && !below.empty() && filledWidth(names) == names.size() &&
        std::ranges::all_of(below, [&](const TextRow& row) { return row.size() == names.size() + 1; }) &&
        std::ranges::any_of(below, [](const TextRow& row) { return !row.back().empty(); }) &&
        below.front().front() == "1";
    if (lacksCorner) {
        names.insert(names.begin(), "");
    }

    DataHeader header{.isPresent = hasHeader.value_or(isDeclared || lacksCorner || !isFirstCase(names, below))};
    header.body = header.isPresent ? rows.end() : rows.start();
    const auto isBlankThroughout = [&](std::size_t column) {
        return names[column].empty() &&
               std::ranges::all_of(below, [&](const TextRow& row) { return cellOf(row, column).empty(); });
    };
    while (source.grid && isBlankThroughout(header.firstColumn)) {
        ++header.firstColumn;
    }

    std::size_t width = filledWidth(names);
    if (!header.isPresent) {
        for (const TextRow& row : below) {
            width = std::max(width, filledWidth(row));
        }
        names.clear();
    }
    names.resize(width);
    header.names = distinctNames(names, header.firstColumn);
    return header;
}

} // namespace ncv::inline learn
