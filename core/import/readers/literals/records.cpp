#include "core/import/readers/literals/records.h"

#include "core/base/codes.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/import/readers/literals/literal_parser.h"

#include <utility>

namespace ncv {
namespace {

// Records that share no keys make a table that grows with the square of their number.
constexpr std::size_t mostRecordColumns = 5000;
constexpr std::size_t mostRecordCells = 50 * limits::rows;

/// The column of this name, which is added if there is none. Records mostly have their keys in one order, so
/// `likelyIndex` is tried first.
RecordColumn& findOrAddColumn(Records& records, const std::string& name, std::size_t likelyIndex) {
    if (likelyIndex < records.columns.size() && records.columns[likelyIndex].name == name) {
        return records.columns[likelyIndex];
    }
    records.add(name, {});
    return *std::ranges::find(records.columns, name, &RecordColumn::name);
}

} // namespace

void Records::add(std::string name, RecordCell everywhere) {
    if (!has(name)) {
        columns.push_back({std::move(name), std::vector<RecordCell>(rows, everywhere)});
    }
}

void Records::append(const Records& more) {
    for (std::size_t index = 0; index < more.columns.size(); ++index) {
        const RecordColumn& column = more.columns[index];
        std::vector<RecordCell>& items = findOrAddColumn(*this, column.name, index).items;
        items.insert(items.end(), column.items.begin(), column.items.end());
    }
    rows += more.rows;

    if (rows > limits::rows) {
        refuseTooManyRows();
    }
    if (columns.size() > mostRecordColumns || columns.size() * rows > mostRecordCells) {
        throw Refusal(codes::pastLimit, "The records have too many different keys to be one table.",
                      {"Give each fold the same keys."});
    }

    for (RecordColumn& column : columns) {
        column.items.resize(rows);
    }
}

std::string nameBelow(const std::string& key, const std::string& name) {
    if (key.empty() || name.empty()) {
        return key + name;
    }
    return cat(key, levelSeparator, name);
}

Grid gridOf(const Records& records, std::uint32_t firstLine) {
    Grid grid;
    grid.info.mark = DecimalMark::Point;

    const bool isPlainList = records.columns.size() == 1 && records.hasUnnamedColumn();
    if (!isPlainList) {
        grid.startRow();
        for (const RecordColumn& column : records.columns) {
            const std::string name = column.name.empty() ? "score" : column.name;
            grid.add(name, {.line = firstLine});
        }
        grid.info.hasHeaderRow = true;
    }

    for (std::size_t row = 0; row < records.rows; ++row) {
        grid.startRow();
        for (const RecordColumn& column : records.columns) {
            const RecordCell& item = column.items[row];
            grid.add(literalText(item.source), {.line = std::max(item.line, firstLine)});
        }
    }
    return grid;
}

} // namespace ncv
