#include "core/report/report.h"

#include "core/report/number_format.h"

#include <algorithm>

namespace ncv {

void Table::dropEmptyColumns() {
    for (std::size_t column = columns.size(); column-- > 0;) {
        if (std::ranges::all_of(rows,
                                [&](const Row& row) { return row[column].empty() || row[column] == absentMark; })) {
            const auto offset = static_cast<std::ptrdiff_t>(column);
            columns.erase(columns.begin() + offset);
            for (Row& row : rows) {
                row.erase(row.begin() + offset);
            }
        }
    }
}

std::string programAndVersion() {
    return "Nested CV Calculator " NCV_VERSION;
}

} // namespace ncv
