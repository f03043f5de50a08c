#include "core/import/paste.h"

#include "core/base/formula_guard.h"
#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/table/delimited.h"
#include "core/table/number_lists.h"

#include <algorithm>
#include <iterator>

namespace ncv {
namespace {

bool holdsNumbers(Field field) {
    return field >= Field::Size && field <= Field::Outer;
}

bool isValue(std::string_view text) {
    return looksNumeric(text) || isMissing(text);
}

CellBlock cellsOf(std::string_view text, char delimiter) {
    CellBlock block;
    for (DelimitedRows rows(text, delimiter); rows.next();) {
        std::vector<std::string>& cells = block.emplace_back();
        for (const std::string_view cell : rows.cells()) {
            cells.emplace_back(unguarded(trim(cell)));
        }
    }
    return block;
}

template <typename Items>
CellBlock down(const Items& items) {
    CellBlock block;
    for (const auto& item : items) {
        block.push_back({std::string(item)});
    }
    return block;
}

bool startsWithHeader(const CellBlock& block) {
    const auto& first = block.front();
    const auto namesColumn = [](const std::string& cell) {
        return !contains(cell, '=') && !cell.starts_with('{') && understand(cell).topic > Topic::Index;
    };
    return block.size() > 1 && std::ranges::none_of(first, looksNumeric) && std::ranges::any_of(first, namesColumn);
}

/// Whether the block's cells suit the columns on which they would land. A few stray ones are let in, to be marked.
bool fits(const CellBlock& block, std::span<const Field> fields) {
    std::size_t values = 0;
    std::size_t others = 0;
    for (const auto& row : block) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            if (column >= fields.size() && !row[column].empty()) {
                return false;
            }
            if (column < fields.size() && holdsNumbers(fields[column]) && !row[column].empty()) {
                const bool isWord = !isValue(row[column]) && !isDigit(row[column].front());
                if (isWord && &row == &block.front() && block.size() > 1) {
                    return false;
                }
                (isValue(row[column]) ? values : others) += 1;
            }
        }
    }
    return others <= values;
}

/// The items of a list of numbers, which may be wrapped over several lines.
std::optional<CellBlock> asList(std::string_view text) {
    const bool wraps = contains(text, '\n');
    if (wraps && !bracketedNumbers(text) && !contains(text, ",\n")) {
        return std::nullopt;
    }
    const std::vector<std::string_view> items = listItems(text);
    const auto isWord = [](std::string_view item) { return !isValue(item) && !isDigit(item.front()); };
    const bool numeric = !items.empty() && std::ranges::none_of(items, isWord) &&
                         2 * std::ranges::count_if(items, isValue) >= std::ssize(items);
    return numeric ? std::optional(down(items)) : std::nullopt;
}

} // namespace

std::optional<CellBlock> cellsToPaste(std::string_view text, std::span<const Field> fields) {
    std::string lines = replaceAll(replaceAll(text, "\r\n", "\n"), "\r", "\n");
    lines.erase(lines.find_last_not_of('\n') + 1);
    if (lines.empty()) {
        return CellBlock{{""}};
    }
    const bool hasTabs = contains(lines, '\t');
    if (fields.front() == Field::Params && !hasTabs) {
        const bool isTable = startsWithHeader(cellsOf(lines, detectDialect(lines).delimiter)) &&
                             !contains(lines.substr(0, lines.find('\n')), '=');
        return isTable ? std::nullopt : std::optional(cellsOf(lines, '\n'));
    }
    if (auto list = hasTabs ? std::nullopt : asList(trim(lines))) {
        return list;
    }
    const CellBlock block = cellsOf(lines, hasTabs ? '\t' : detectDialect(lines).delimiter);
    if (block.empty() || startsWithHeader(block)) {
        return std::nullopt;
    }
    const auto& first = block.front();
    const auto numericColumns = static_cast<std::size_t>(std::ranges::find(fields, Field::Params) - fields.begin());
    if (block.size() == 1 && first.size() > numericColumns && first.size() > 2 && std::ranges::all_of(first, isValue)) {
        return down(first); // A spreadsheet's row of scores.
    }
    const bool isOneWord = block.size() == 1 && first.size() == 1 && lines.find_first_of(" [{(") == std::string::npos;
    const bool isPrint = block.size() > 1 && !hasTabs && std::ranges::any_of(block, [](auto& row) {
                             return row.size() == 1 && contains(row.front(), "  ");
                         });
    const bool isData = !holdsNumbers(fields.front()) && !hasTabs &&
                        lines.find_first_of("[{=:|") != std::string::npos && first.size() < fields.size();
    return isOneWord || (fits(block, fields) && !isPrint && !isData) ? std::optional(block) : std::nullopt;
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
    std::string text;
    for (const auto& row : block) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string cell = looksNumeric(row[column]) ? row[column] : guarded(row[column]);
            const bool needsQuotes = cell.starts_with('"') || cell.find_first_of("\t\n\r") != std::string::npos;
            text += cat(column == 0 ? "" : "\t", needsQuotes ? cat('"', replaceAll(cell, "\"", "\"\""), '"') : cell);
        }
        text += '\n';
    }
    return text;
}

} // namespace ncv
