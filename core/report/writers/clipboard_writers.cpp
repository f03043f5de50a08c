#include "core/base/formula_guard.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/report/number_format.h"
#include "core/report/report.h"
#include "core/report/writers/markup_writers.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv {
namespace {

/// A number with an ASCII minus and no separators, or text that a spreadsheet will not take for a formula.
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

std::string htmlEscaped(std::string_view text) {
    std::string html = replaceAll(text, "&", "&amp;");
    html = replaceAll(html, "<", "&lt;");
    return replaceAll(html, ">", "&gt;");
}

std::string htmlRow(const Table& table, const Table::Row& row, std::string_view tag) {
    std::string html = "<tr>";
    for (std::size_t column = 0; column < row.size(); ++column) {
        const Align align = table.columns[column].align;
        const std::string_view side = align == Align::Right ? "right" : "left";
        const std::string text = htmlEscaped(forSpreadsheet(row[column], align));
        html += cat("<", tag, " align=\"", side, "\">", text, "</", tag, ">");
    }
    return html + "</tr>\n";
}

std::string cellRow(const Table& table, const Table::Row& row) {
    std::vector<std::string> cells;
    for (std::size_t column = 0; column < row.size(); ++column) {
        std::string text = forSpreadsheet(row[column], table.columns[column].align);
        // A spreadsheet takes a leading quotation mark for the start of a quoted field.
        if (text.starts_with('"')) {
            text = cat('"', replaceAll(text, "\"", "\"\""), '"');
        }
        cells.push_back(std::move(text));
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
