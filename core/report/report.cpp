#include "core/report/report.h"

#include "core/report/number_format.h"

#include <algorithm>
#include <iterator>

namespace ncv {

Table::Row Table::header() const {
    Row titles;
    std::ranges::transform(columns, std::back_inserter(titles), &TableColumn::title);
    return titles;
}

Table FigureList::asTable() const {
    Table table{.columns = {{"Figure", Align::Left}, {"Value"}}};
    for (const FigureLine& line : lines) {
        table.rows.push_back({line.label, line.value});
    }
    return table;
}

void Table::dropEmptyColumns() {
    // From the right, so that erasing a column does not move those still to be checked.
    for (std::size_t column = columns.size(); column-- > 0;) {
        const auto hasValue = [&](const Row& row) { return !row[column].empty() && row[column] != absentMark; };
        if (std::ranges::any_of(rows, hasValue)) {
            continue;
        }

        const auto offset = static_cast<std::ptrdiff_t>(column);
        columns.erase(columns.begin() + offset);
        for (Row& row : rows) {
            row.erase(row.begin() + offset);
        }
    }
}

std::string programAndVersion() {
    return "Nested CV Calculator " NCV_VERSION;
}

} // namespace ncv
