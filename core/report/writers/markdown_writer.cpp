#include "core/base/text.h"
#include "core/report/charts/chart.h"
#include "core/report/report.h"
#include "core/report/writers/markup_writers.h"

#include <string>
#include <string_view>

namespace ncv {
namespace {

std::string escaped(std::string_view text) {
    std::string result;
    for (const char c : text) {
        if (contains("\\`*_[]<>|#~$&", c)) {
            result += '\\';
        }
        result += isAscii(c) && c < ' ' ? ' ' : c;
    }
    return result;
}

/// At the start of a line, "-", "+" and "1." would begin a list.
std::string line(std::string_view text) {
    std::string result = escaped(trim(text));
    const std::size_t mark = result.find_first_not_of("0123456789");
    if (mark != std::string::npos &&
        (mark == 0 ? contains("-+=", result[0]) : contains(".)", result[mark]) && result.substr(mark + 1, 1) == " ")) {
        result.insert(mark, 1, '\\');
    }
    return result.empty() ? "" : result + "\n";
}

std::string markdownRow(const Table::Row& cells) {
    std::string text = "|";
    for (const std::string& cell : cells) {
        text += cat(" ", escaped(cell), " |");
    }
    return text + "\n";
}

struct BlockMarkdown {
    std::string operator()(const Heading& heading) const {
        return cat(heading.level == 1 ? "## " : "### ", escaped(heading.text), "\n");
    }
    std::string operator()(const Paragraph& paragraph) const { return line(paragraph.text); }
    std::string operator()(const Verdict& verdict) const {
        return cat("**", escaped(verdict.text), "**\n", line(verdict.detail));
    }
    std::string operator()(const Table& table) const { return toMarkdown(table); }
    std::string operator()(const FigureList& figures) const { return toMarkdown(figures.asTable()); }
    std::string operator()(const Chart& /*chart*/) const { return {}; }
    std::string operator()(const Estimate& estimate) const {
        return cat("**", escaped(estimate.metric), " ", estimate.value, "**, ", escaped(estimate.interval), "\n\n",
                   line(estimate.remark));
    }
    std::string operator()(const BulletList& list) const {
        std::string text;
        for (const std::string& item : list.items) {
            text += cat("- ", line(item));
        }
        return text;
    }
};

} // namespace

std::string toMarkdown(const Table& table) {
    std::string text = cat(line(table.caption), table.caption.empty() ? "" : "\n", markdownRow(table.header()), "|");
    for (const TableColumn& column : table.columns) {
        text += column.align == Align::Right ? "---:|" : ":---|";
    }
    text += '\n';
    for (const Table::Row& cells : table.rows) {
        text += markdownRow(cells);
    }
    return cat(text, table.footnote.empty() ? "" : "\n", line(table.footnote));
}

std::string toMarkdown(const Report& report) {
    return cat("# ", escaped(report.title), "\n\n", line(report.subtitle), joinBlocks(report, BlockMarkdown()));
}

} // namespace ncv
