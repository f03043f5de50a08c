#include "core/report/writers/text_writer.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/charts/chart.h"

#include <algorithm>
#include <string_view>
#include <vector>

namespace ncv {
namespace {

constexpr std::size_t lineWidth = 100;

std::string printable(std::string text) {
    std::ranges::replace_if(text, isControl, ' ');
    return text;
}

std::string wrapped(const std::string& text, std::string_view firstIndent = "") {
    const std::string clean = printable(text);
    std::string result(firstIndent);
    std::size_t length = 0;
    for (const std::string_view word : split(clean, ' ')) {
        const bool breaks = length > 0 && firstIndent.size() + length + 1 + displayWidth(word) > lineWidth;
        if (breaks) {
            result += cat("\n", std::string(firstIndent.size(), ' '));
            length = 0;
        } else if (length > 0) {
            result += ' ';
            ++length;
        }
        result += word;
        length += displayWidth(word);
    }
    return result + "\n";
}

std::string underlined(const std::string& text, char rule) {
    return cat(printable(text), "\n", std::string(std::min(displayWidth(text), lineWidth), rule), "\n");
}

void appendRow(std::string& text, const Table::Row& row, const std::vector<TableColumn>& columns,
               const std::vector<std::size_t>& widths) {
    for (std::size_t column = 0; column < row.size(); ++column) {
        const std::size_t padding = widths[column] - displayWidth(row[column]);
        const bool right = columns[column].align == Align::Right;
        text.append((column == 0 ? 0 : 2) + (right ? padding : 0), ' ').append(printable(row[column]));
        text.append(right || column + 1 == row.size() ? 0 : padding, ' ');
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
}

struct BlockText {
    std::string operator()(const Heading& heading) const {
        return underlined(heading.text, heading.level == 1 ? '=' : '-');
    }
    std::string operator()(const Paragraph& paragraph) const { return wrapped(paragraph.text); }
    std::string operator()(const Verdict& verdict) const {
        return cat(wrapped(verdict.text), verdict.detail.empty() ? "" : wrapped(verdict.detail));
    }
    std::string operator()(const Table& table) const { return toText(table); }
    std::string operator()(const Chart& /*chart*/) const { return {}; }

    std::string operator()(const BulletList& list) const {
        std::string text;
        for (const std::string& item : list.items) {
            text += wrapped(item, "- ");
        }
        return text;
    }

    std::string operator()(const Estimate& estimate) const {
        return cat(wrapped(cat(estimate.metric, " ", estimate.value, ", ", estimate.interval)),
                   wrapped(estimate.remark));
    }

    std::string operator()(const FigureList& figures) const {
        std::vector<std::size_t> widths(2);
        for (const FigureLine& line : figures.lines) {
            widths = {std::max(widths[0], displayWidth(line.label)), std::max(widths[1], displayWidth(line.value))};
        }
        std::string text;
        for (const FigureLine& line : figures.lines) {
            appendRow(text, {line.label, line.value}, {{"", Align::Left}, {"", Align::Right}}, widths);
        }
        return text;
    }
};

} // namespace

std::string toText(const Table& table) {
    Table::Row header;
    Table::Row rule;
    std::vector<std::size_t> widths;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        header.push_back(table.columns[column].title);
        widths.push_back(displayWidth(header.back()));
        for (const Table::Row& row : table.rows) {
            widths.back() = std::max(widths.back(), displayWidth(row[column]));
        }
        rule.emplace_back(std::min<std::size_t>(widths.back(), 70), '-');
    }
    std::string text = table.caption.empty() ? "" : wrapped(table.caption);
    appendRow(text, header, table.columns, widths);
    appendRow(text, rule, table.columns, widths);
    for (const Table::Row& row : table.rows) {
        appendRow(text, row, table.columns, widths);
    }
    return table.footnote.empty() ? text : text + wrapped(table.footnote);
}

std::string toText(const Report& report) {
    return cat(underlined(report.title, '='), wrapped(report.subtitle), joinBlocks(report, BlockText()));
}

} // namespace ncv
