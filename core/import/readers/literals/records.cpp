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

void Records::add(std::string name, RecordCell everywhere) {
    if (!has(name)) {
        columns.push_back({std::move(name), std::vector<RecordCell>(rows, everywhere)});
    }
}

void Records::append(const Records& more) {
    for (std::size_t index = 0; index < more.columns.size(); ++index) {
        const RecordColumn& column = more.columns[index];
        const bool inPlace = index < columns.size() && columns[index].name == column.name;
        if (!inPlace) {
            add(column.name, {});
        }
        std::vector<RecordCell>& items =
            (inPlace ? columns[index] : *std::ranges::find(columns, column.name, &RecordColumn::name)).items;
        items.insert(items.end(), column.items.begin(), column.items.end());
    }
    rows += more.rows;
    if (rows > limits::rows) {
        refuseTooManyRows();
    }
    if (columns.size() > 5000 || columns.size() * rows > 50 * limits::rows) {
        throw Refusal(codes::pastLimit, "The records have too many different keys to be one table.",
                      {"Give each fold the same keys."});
    }
    for (RecordColumn& column : columns) {
        column.items.resize(rows);
    }
}

std::string nameBelow(const std::string& key, const std::string& name) {
    return key.empty() || name.empty() ? key + name : cat(key, levelSeparator, name);
}

Grid gridOf(const Records& records, std::uint32_t firstLine) {
    Grid grid;
    grid.info.mark = DecimalMark::Point;
    if (records.columns.size() > 1 || !records.has("")) {
        grid.startRow();
        for (const RecordColumn& column : records.columns) {
            grid.add(column.name.empty() ? "score" : column.name, {firstLine, 0});
        }
        grid.info.hasHeaderRow = true;
    }
    for (std::size_t row = 0; row < records.rows; ++row) {
        grid.startRow();
        for (const RecordColumn& column : records.columns) {
            const RecordCell& item = column.items[row];
            grid.add(literalText(item.source), {std::max(item.line, firstLine), 0});
        }
    }
    return grid;
}

} // namespace ncv
