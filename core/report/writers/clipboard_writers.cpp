#include "core/base/formula_guard.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/report/number_format.h"
#include "core/report/report.h"
#include "core/report/writers/writers.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv::inline report {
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

/// `row` is absent for the header. Word takes rules only from the styles of the cells.
std::string htmlRow(const Table& table, std::optional<std::size_t> row) {
    const Table::Row cells = row ? table.rows[*row] : table.header();
    const std::string_view tag = row ? "td" : "th";
    std::string style = "padding:2pt 6pt";
    if (!row) {
        style += ";border-top:1pt solid black;border-bottom:0.5pt solid black";
    } else if (*row + 1 == table.rows.size()) {
        style += ";border-bottom:1pt solid black";
    }

    std::string html = "<tr>";
    for (std::size_t column = 0; column < cells.size(); ++column) {
        const Align align = table.columns[column].align;
        const std::string_view side = align == Align::Right ? "right" : "left";
        std::string text = htmlEscaped(forSpreadsheet(cells[column], align));
        if (row && table.isBold(*row, column)) {
            text = cat("<b>", text, "</b>");
        }
        html += cat("<", tag, " align=\"", side, "\" style=\"", style, "\">", text, "</", tag, ">");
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
    std::string html = cat(R"(<html><head><meta charset="utf-8"></head><body><table style="border-collapse:collapse">)",
                           "\n", htmlRow(table, std::nullopt));
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        html += htmlRow(table, row);
    }
    html += "</table>";
    if (!table.fullFootnote().empty()) {
        html += cat("<p><small>", htmlEscaped(table.fullFootnote()), "</small></p>");
    }
    return html + "</body></html>\n";
}

std::string toCells(const Table& table) {
    std::string text = cellRow(table, table.header());
    for (const Table::Row& row : table.rows) {
        text += cellRow(table, row);
    }
    return text;
}

} // namespace ncv::inline report
