#include "core/import/paste.h"

#include "core/base/formula_guard.h"
#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/table/delimited.h"
#include "core/table/number_cells.h"

#include <algorithm>
#include <iterator>

namespace ncv::inline import {
namespace {

bool holdsNumbers(Field field) {
    return field >= Field::Size && field <= Field::Outer;
}

bool isValue(std::string_view text) {
    return looksNumeric(text) || isMissing(text);
}

/// A cell such as "0.8x" is not a word but a mistyped number.
bool isWordCell(std::string_view text) {
    return !isValue(text) && !isDigit(text.front());
}

CellBlock cellsOf(std::string_view text, char delimiter) {
    CellBlock block;
    for (DelimitedRows rows(text, delimiter); rows.next();) {
        block.push_back(
            transformed(rows.cells(), [](std::string_view cell) { return std::string(unguarded(trim(cell))); }));
    }
    return block;
}

/// A block of one column.
template <typename Items>
CellBlock oneCellPerRow(const Items& items) {
    return transformed(items, [](std::string_view item) { return std::vector{std::string(item)}; });
}

bool startsWithHeader(const CellBlock& block) {
    const auto& first = block.front();
    const auto namesColumn = [](const std::string& cell) {
        return !contains(cell, '=') && !cell.starts_with('{') && understand(cell).topic > Topic::Index;
    };
    return block.size() > 1 && std::ranges::none_of(first, looksNumeric) && std::ranges::any_of(first, namesColumn);
}

/// Whether the block's cells suit the columns on which they would land. Up to half of the cells in numeric columns
/// may be something else; they are pasted, and the table marks them.
bool suitsColumns(const CellBlock& block, std::span<const Field> fields) {
    std::size_t values = 0;
    std::size_t others = 0;
    for (const auto& row : block) {
        const bool mayBeHeader = &row == &block.front() && block.size() > 1;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string& cell = row[column];
            if (cell.empty()) {
                continue;
            }
            if (column >= fields.size()) {
                return false;
            }
            if (!holdsNumbers(fields[column])) {
                continue;
            }
            if (mayBeHeader && isWordCell(cell)) {
                return false;
            }

            ++(isValue(cell) ? values : others);
        }
    }
    return others <= values;
}

/// The items of a list of numbers, which may be wrapped over several lines.
std::optional<CellBlock> asList(std::string_view text) {
    const bool hasSeveralLines = contains(text, '\n');
    if (hasSeveralLines && !bracketedNumbers(text) && !contains(text, ",\n")) {
        return std::nullopt;
    }

    const std::vector<std::string_view> items = listItems(text);
    const bool isMostlyValues = 2 * std::ranges::count_if(items, isValue) >= std::ssize(items);
    if (items.empty() || std::ranges::any_of(items, isWordCell) || !isMostlyValues) {
        return std::nullopt;
    }
    return oneCellPerRow(items);
}

/// Hyperparameters have commas of their own, so each line is one cell. Absent if the lines are a table with a header.
std::optional<CellBlock> asHyperparameterCells(std::string_view lines) {
    const CellBlock delimited = cellsOf(lines, detectDialect(lines).delimiter);
    const std::string_view firstLine = lines.substr(0, lines.find('\n'));
    if (startsWithHeader(delimited) && !contains(firstLine, '=')) {
        return std::nullopt;
    }
    return cellsOf(lines, '\n');
}

/// A spreadsheet's row with a score for each fold, told by being too long for the numeric columns.
bool isRowOfScores(const CellBlock& block, std::span<const Field> fields) {
    constexpr std::size_t fewestScores = 3;
    const auto numericColumns = static_cast<std::size_t>(std::ranges::find(fields, Field::Params) - fields.begin());
    const auto& row = block.front();
    const bool isLong = row.size() > numericColumns && row.size() >= fewestScores;
    return block.size() == 1 && isLong && std::ranges::all_of(row, isValue);
}

bool isSingleWord(const CellBlock& block, std::string_view lines) {
    const bool isOneCell = block.size() == 1 && block.front().size() == 1;
    return isOneCell && lines.find_first_of(" [{(") == std::string_view::npos;
}

/// Columns that are aligned with spaces come out as one cell with wide gaps in it.
bool looksLikeAlignedPrint(const CellBlock& block) {
    const auto isOneSpacedCell = [](const auto& row) { return row.size() == 1 && contains(row.front(), "  "); };
    return block.size() > 1 && std::ranges::any_of(block, isOneSpacedCell);
}

/// JSON, a log or a Markdown table, which a column of labels would otherwise accept as text.
bool looksLikeStructuredText(const CellBlock& block, std::string_view lines, std::span<const Field> fields) {
    const bool hasSyntax = lines.find_first_of("[{=:|") != std::string_view::npos;
    return !holdsNumbers(fields.front()) && hasSyntax && block.front().size() < fields.size();
}

std::string clipboardCell(const std::string& text) {
    std::string cell = looksNumeric(text) ? text : guarded(text);
    const bool needsQuotes = cell.starts_with('"') || cell.find_first_of("\t\n\r") != std::string::npos;
    if (needsQuotes) {
        return cat('"', replaceAll(cell, "\"", "\"\""), '"');
    }
    return cell;
}

} // namespace

std::optional<CellBlock> cellsToPaste(std::string_view text, std::span<const Field> fields) {
    std::string lines = replaceAll(replaceAll(text, "\r\n", "\n"), "\r", "\n");
    lines.erase(lines.find_last_not_of('\n') + 1);
    if (lines.empty()) {
        return CellBlock{{""}};
    }

    // Tabs come from a spreadsheet, and settle where the cells end. Other text has to be told by its looks.
    const bool hasTabs = contains(lines, '\t');
    char delimiter = '\t';
    if (!hasTabs) {
        if (fields.front() == Field::Params) {
            return asHyperparameterCells(lines);
        }
        if (auto list = asList(trim(lines))) {
            return list;
        }
        delimiter = detectDialect(lines).delimiter;
    }

    CellBlock block = cellsOf(lines, delimiter);
    if (block.empty() || startsWithHeader(block)) {
        return std::nullopt;
    }
    if (isRowOfScores(block, fields)) {
        return oneCellPerRow(block.front());
    }
    if (isSingleWord(block, lines)) {
        return block;
    }

    const bool isOtherFormat =
        !hasTabs && (looksLikeAlignedPrint(block) || looksLikeStructuredText(block, lines, fields));
    if (isOtherFormat || !suitsColumns(block, fields)) {
        return std::nullopt;
    }
    return block;
}

std::optional<DecimalMark> markOf(const CellBlock& block) {
    bool points = false;
    bool commas = false;
    for (const auto& row : block) {
        for (const std::string& cell : row) {
            const MarkEvidence evidence = markEvidence(cell);
            points = points || evidence == MarkEvidence::Point;
            commas = commas || evidence == MarkEvidence::Comma;
        }
    }

    if (points == commas) {
        return std::nullopt;
    }
    return points ? DecimalMark::Point : DecimalMark::Comma;
}

std::string clipboardText(const CellBlock& block) {
    return sumOf(block, [](const auto& row) { return join(transformed(row, clipboardCell), "\t") + '\n'; });
}

} // namespace ncv::inline import
