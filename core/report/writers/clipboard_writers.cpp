#include "core/base/formula_guard.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/report/number_format.h"
#include "core/report/report.h"
#include "core/report/writers/markup_writers.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace ncv {
namespace {

std::string forSpreadsheet(const std::string& cell, Align align) {
    if (cell == absentMark) {
        return {};
    }
    if (align == Align::Right && parseNumber(cell, DecimalMark::Point)) {
        return replaceAll(replaceAll(cell, "−", "-"), ",", "");
    }
    std::string text = guarded(cell);
    std::ranges::replace_if(text, isControl, ' ');
    return text;
}

std::string htmlRow(const Table& table, const Table::Row& row, std::string_view tag) {
    std::string html = "<tr>";
    for (std::size_t column = 0; column < row.size(); ++column) {
        const Align align = table.columns[column].align;
        const std::string text = replaceAll(
            replaceAll(replaceAll(forSpreadsheet(row[column], align), "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
        html += cat("<", tag, align == Align::Right ? " align=\"right\">" : " align=\"left\">", text, "</", tag, ">");
    }
    return html + "</tr>\n";
}

std::string cellRow(const Table& table, const Table::Row& row) {
    std::vector<std::string> cells;
    for (std::size_t column = 0; column < row.size(); ++column) {
        const std::string text = forSpreadsheet(row[column], table.columns[column].align);
        cells.push_back(text.starts_with('"') ? cat('"', replaceAll(text, "\"", "\"\""), '"') : text);
    }
    return join(cells, "\t") + "\n";
}

} // namespace

std::string toHtml(const Table& table) {
    std::string html =
        cat("<html><head><meta charset=\"utf-8\"></head><body><table>\n", htmlRow(table, table.header(), "th"));
    for (const Table::Row& row : table.rows) {
        html += htmlRow(table, row, "td");
    }
    return html + "</table></body></html>\n";
}

std::string toCells(const Table& table) {
    std::string text = cellRow(table, table.header());
    for (const Table::Row& row : table.rows) {
        text += cellRow(table, row);
    }
    return text;
}

} // namespace ncv
