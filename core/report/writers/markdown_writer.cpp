#include "core/base/text.h"
#include "core/report/charts/chart.h"
#include "core/report/report.h"
#include "core/report/writers/writers.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

namespace ncv::inline report {
namespace {

std::string escaped(std::string_view text) {
    std::string result;
    for (const char c : text) {
        if (contains("\\`*_[]<>|#~$&", c)) {
            result += '\\';
        }
        const bool isControlCode = isAscii(c) && c < ' ';
        result += isControlCode ? ' ' : c;
    }
    return result;
}

/// Where the line has a mark that would begin a list or underline a heading: "-", "+", "=", or the end of "1." or "1)".
std::optional<std::size_t> blockMarkPosition(std::string_view text) {
    const std::size_t afterDigits = text.find_first_not_of("0123456789");
    if (afterDigits == std::string_view::npos) {
        return std::nullopt;
    }

    const std::string_view rest = text.substr(afterDigits);
    const bool startsWithSign = afterDigits == 0 && contains("-+=", rest.front());
    const bool startsWithNumber = afterDigits > 0 && (rest.starts_with(". ") || rest.starts_with(") "));
    if (startsWithSign || startsWithNumber) {
        return afterDigits;
    }
    return std::nullopt;
}

/// The text as a line of its own, or nothing if it is blank.
std::string markdownLine(std::string_view text) {
    std::string result = escaped(trim(text));
    if (result.empty()) {
        return "";
    }
    if (const auto mark = blockMarkPosition(result)) {
        result.insert(*mark, 1, '\\');
    }
    return result + "\n";
}

/// The cells must be escaped already.
std::string markdownRow(const Table::Row& cells) {
    return cat("| ", join(cells, " | "), " |\n");
}

Table::Row markdownCells(const Table& table, std::size_t row) {
    Table::Row cells;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        const std::string text = escaped(table.rows[row][column]);
        cells.push_back(table.isBold(row, column) ? cat("**", text, "**") : text);
    }
    return cells;
}

struct BlockMarkdown {
    std::string_view stem;

    std::string operator()(const Heading& heading) const {
        const std::string_view marks = heading.level == 1 ? "## " : "### ";
        return cat(marks, escaped(heading.text), "\n");
    }
    std::string operator()(const Paragraph& paragraph) const { return markdownLine(paragraph.text); }
    std::string operator()(const Verdict& verdict) const {
        return cat("**", escaped(verdict.text), "**\n", markdownLine(verdict.detail));
    }
    std::string operator()(const Table& table) const { return toMarkdown(table); }
    std::string operator()(const FigureList& figures) const { return toMarkdown(figures.asTable()); }

    std::string operator()(const Chart& chart) const {
        return cat("![", escaped(chart.title), "](", figureFileName(stem, chart, "png"), ")\n\n",
                   markdownLine(chart.numberedCaption()));
    }
    std::string operator()(const Estimate& estimate) const {
        return cat("**", escaped(estimate.metric), " ", estimate.value, "**, ", escaped(estimate.interval.phrase),
                   "\n\n", markdownLine(estimate.remarks()));
    }
    std::string operator()(const BulletList& list) const {
        std::string text;
        for (const std::string& item : list.items) {
            text += cat("- ", markdownLine(item));
        }
        return text;
    }
};

} // namespace

std::string toMarkdown(const Table& table) {
    std::string text;
    if (!table.caption.empty()) {
        text += markdownLine(table.numberedCaption()) + "\n";
    }
    Table::Row titles = table.header();
    std::ranges::transform(titles, titles.begin(), escaped);
    text += markdownRow(titles) + "|";
    for (const TableColumn& column : table.columns) {
        text += column.align == Align::Right ? "---:|" : ":---|";
    }
    text += '\n';
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        text += markdownRow(markdownCells(table, row));
    }

    if (!table.fullFootnote().empty()) {
        text += "\n" + markdownLine(table.fullFootnote());
    }
    return text;
}

std::string toMarkdown(const Report& report, std::string_view stem) {
    // By this, a later export knows the figures for its own.
    const std::string signature =
        report.charts().empty() ? "" : cat("\n<!-- Written by ", programAndVersion(), ". -->\n");
    return cat("# ", escaped(report.title), "\n\n", markdownLine(report.subtitle),
               joinBlocks(report, BlockMarkdown{stem}), signature);
}

} // namespace ncv::inline report
