#include "core/report/report.h"

#include "core/base/text.h"
#include "core/report/number_format.h"

#include <algorithm>
#include <iterator>

namespace ncv::inline report {
namespace {

void eraseColumn(Table& table, std::size_t column) {
    const auto offset = static_cast<std::ptrdiff_t>(column);
    table.columns.erase(table.columns.begin() + offset);
    for (Table::Row& row : table.rows) {
        row.erase(row.begin() + offset);
    }
}

} // namespace

std::string Estimate::remarks() const {
    return std::string(trim(cat(basis, " ", warning)));
}

std::string Table::fullFootnote() const {
    return std::string(trim(cat(footnote, " ", boldMeaning)));
}

std::string Table::numberedCaption() const {
    return number ? cat("Table ", *number, ". ", caption) : caption;
}

std::vector<const Chart*> Report::charts() const {
    std::vector<const Chart*> found;
    for (const Block& block : blocks) {
        if (const auto* chart = std::get_if<Chart>(&block)) {
            found.push_back(chart);
        }
    }
    return found;
}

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

void Table::moveConstantColumnToCaption(std::size_t column) {
    if (rows.empty()) {
        return;
    }
    const std::string text = rows.front()[column];
    if (text.empty() || std::ranges::any_of(rows, [&](const Row& row) { return row[column] != text; })) {
        return;
    }
    caption += cat(" ", columns[column].title, ": ", text, ".");
    eraseColumn(*this, column);
}

void Table::dropEmptyColumns() {
    // From the right, so that erasing a column does not move those still to be checked.
    for (std::size_t column = columns.size(); column-- > 0;) {
        const auto hasValue = [&](const Row& row) { return !row[column].empty() && row[column] != absentMark; };
        if (std::ranges::none_of(rows, hasValue)) {
            eraseColumn(*this, column);
        }
    }
}

std::optional<std::pair<const Chart*, const Chart*>> chartPairAt(const Report& report, std::size_t block) {
    if (block + 1 >= report.blocks.size()) {
        return std::nullopt;
    }
    const Chart* left = std::get_if<Chart>(&report.blocks[block]);
    const Chart* right = std::get_if<Chart>(&report.blocks[block + 1]);
    if (left == nullptr || right == nullptr || !left->standsInPair || !right->standsInPair) {
        return std::nullopt;
    }
    return std::pair{left, right};
}

std::string programAndVersion() {
    return cat(programName, " ", NCV_VERSION);
}

} // namespace ncv::inline report
