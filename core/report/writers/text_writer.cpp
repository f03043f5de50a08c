#include "core/report/writers/writers.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/charts/chart.h"

#include <algorithm>
#include <string_view>
#include <vector>

namespace ncv::inline report {
namespace {

constexpr std::size_t lineWidth = 100;
constexpr std::size_t spacesBetweenColumns = 2;
constexpr std::size_t longestColumnRule = 70;

std::string printable(std::string text) {
    std::ranges::replace_if(text, isControl, ' ');
    return text;
}

/// The text in lines of at most lineWidth. Later lines are indented by as many spaces as `firstIndent` is long.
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
        if (column > 0) {
            text.append(spacesBetweenColumns, ' ');
        }
        if (columns[column].align == Align::Right) {
            text.append(padding, ' ').append(printable(row[column]));
        } else if (column + 1 < row.size()) {
            text.append(printable(row[column])).append(padding, ' ');
        } else {
            text.append(printable(row[column]));
        }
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
        return wrapped(verdict.text) + (verdict.detail.empty() ? "" : wrapped(verdict.detail));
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
        return cat(wrapped(cat(estimate.metric, " ", estimate.value, ", ", estimate.interval.phrase)),
                   wrapped(estimate.remarks()));
    }

    std::string operator()(const FigureList& figures) const {
        std::size_t labelWidth = 0;
        std::size_t valueWidth = 0;
        for (const FigureLine& line : figures.lines) {
            labelWidth = std::max(labelWidth, displayWidth(line.label));
            valueWidth = std::max(valueWidth, displayWidth(line.value));
        }

        const std::vector<TableColumn> columns{{"", Align::Left}, {"", Align::Right}};
        const std::vector<std::size_t> widths{labelWidth, valueWidth};
        std::string text;
        for (const FigureLine& line : figures.lines) {
            appendRow(text, {line.label, line.value}, columns, widths);
        }
        return text;
    }
};

} // namespace

std::string toText(const Table& table) {
    Table::Row rule;
    std::vector<std::size_t> widths;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        std::size_t width = displayWidth(table.columns[column].title);
        for (const Table::Row& row : table.rows) {
            width = std::max(width, displayWidth(row[column]));
        }
        widths.push_back(width);
        rule.emplace_back(std::min(width, longestColumnRule), '-');
    }

    std::string text;
    if (!table.caption.empty()) {
        text += wrapped(table.numberedCaption());
    }
    appendRow(text, table.header(), table.columns, widths);
    appendRow(text, rule, table.columns, widths);
    for (const Table::Row& row : table.rows) {
        appendRow(text, row, table.columns, widths);
    }
    if (!table.footnote.empty()) {
        text += wrapped(table.footnote);
    }
    return text;
}

std::string toText(const Report& report) {
    return cat(underlined(report.title, '='), wrapped(report.subtitle), joinBlocks(report, BlockText()));
}

} // namespace ncv::inline report
