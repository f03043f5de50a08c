#include "core/learn/data/table_reading.h"

#include "core/base/cancellation.h"
#include "core/base/codes.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/learn/parallel.h"
#include "core/study/cell.h"
#include "core/study/plan/plan_options.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <ranges>
#include <span>
#include <string_view>
#include <utility>

namespace ncv::inline learn {
namespace {

constexpr double noValue = std::numeric_limits<double>::quiet_NaN();
constexpr std::size_t linesPerTask = 512;

/// The start of each line that holds more than separators.
std::vector<RowStart> filledLines(const DataSource& source, RowStart from) {
    const std::string_view text = source.text;
    const std::array<char, 2> blanks{source.dialect.delimiter, ' '};
    std::vector<RowStart> lines;
    for (; from.offset < text.size(); ++from.position) {
        const std::size_t end = std::min(text.find('\n', from.offset), text.size());
        if (text.find_first_not_of(blanks.data(), from.offset, blanks.size()) < end) {
            lines.push_back(from);
        }
        from.offset = end + 1;
    }
    return lines;
}

/// The end of the number at `at`, or null if there is none. Signs come at random, so they are taken without a branch.
const char* readBareNumber(const char* at, const char* end, double& value) {
    const int signs = at + 1 < end && at[1] != '-' ? static_cast<int>(*at == '-') : 0;
    const auto parsed = std::from_chars(at + signs, end, value);
    value *= 1 - 2 * signs;
    return parsed.ec == std::errc() ? parsed.ptr : nullptr;
}

class TableReader {
public:
    TableReader(const DataSource& source, const DataHeader& header, std::vector<DataColumn> columns,
                bool dropsStrayCells)
        : source_(source),
          header_(header),
          dropsStrayCells_(dropsStrayCells),
          table_{.columns = std::move(columns)},
          codes_(width()) {
        for (const DataColumn& column : table_.columns) {
            textColumns_ += column.isNumeric ? 0U : 1U;
        }
    }

    DataTable read() {
        if (source_.grid) {
            readGrid();
        } else {
            readText();
        }
        table_.values.resize(table_.rows() * width());
        for (std::size_t column = 0; column < width(); ++column) {
            table_.columns[column].levels.resize(codes_[column].size());
            for (const auto& [level, code] : codes_[column]) {
                table_.columns[column].levels[code] = level;
            }
        }
        return std::move(table_);
    }

private:
    std::size_t width() const { return table_.columns.size(); }

    void makeRoomFor(std::size_t rows) {
        if (rows * width() > limits::dataCells) {
            throw Refusal(
                Diagnostic::pastLimit("The table has", limits::dataCells, "cells", "Leave out columns or rows."));
        }

        table_.values.resize(rows * width());
    }

    void readGrid() {
        for (SourceRows rows(source_, header_.body); rows.next();) {
            makeRoomFor(table_.rows() + 1);
            addRow(rows);
        }
    }

    /// Each line is first tried by itself. Those that are not plain, such as one with quotation marks, are then read in
    /// order.
    void readText() {
        const std::vector<RowStart> lines = filledLines(source_, header_.body);
        makeRoomFor(lines.size());
        std::vector<std::string_view> texts(lines.size() * textColumns_);
        std::vector<std::uint8_t> isPlain(lines.size());
        forEachInParallel((lines.size() + linesPerTask - 1) / linesPerTask, [&](std::size_t task) {
            for (std::size_t line = task * linesPerTask; line < std::min(lines.size(), (task + 1) * linesPerTask);
                 ++line) {
                isPlain[line] =
                    readPlainLine(lines[line].offset, &table_.at(line, 0), texts.data() + line * textColumns_) ? 1 : 0;
            }
        });

        std::size_t readUpTo = 0; // A quoted cell may run over several lines.
        for (std::size_t line = 0; line < lines.size(); ++line) {
            if (lines[line].offset < readUpTo) {
                continue;
            }
            if (isPlain[line] != 0) {
                addPlainRow(line, lines[line], texts.data() + line * textColumns_);
            } else if (SourceRows rows(source_, lines[line]); rows.next()) {
                addRow(rows);
                readUpTo = rows.end().offset;
            }
        }
    }

    /// False unless the line has just a cell for each column, each a bare number or bare text as the column wants.
    [[gnu::flatten]] bool readPlainLine(std::size_t offset, double* values, std::string_view* texts) const {
        const char* at = source_.text.data() + offset;
        const char* end = source_.text.data() + source_.text.size();
        const char delimiter = source_.dialect.delimiter;
        const DataColumn* last = &table_.columns.back();
        for (const DataColumn& column : table_.columns) {
            double value = noValue;
            const char* after = at;
            if (!column.isNumeric) {
                after = std::find_if(at, end, [&](char c) { return c == delimiter || c == '\n' || c == '"'; });
                *texts++ = trim({at, after});
            } else if (at == end || (*at != delimiter && *at != '\n')) {
                after = readBareNumber(at, end, value);
                if (after == nullptr || column.mark != DecimalMark::Point || !(std::abs(value) <= limits::score)) {
                    return false;
                }
            }
            if (after == end || *after != (&column == last ? '\n' : delimiter)) {
                return false;
            }
            *values++ = value;
            at = after + 1;
        }
        return true;
    }

    double codeOf(std::size_t column, std::string_view text) {
        auto found = codes_[column].find(text);
        if (found == codes_[column].end()) {
            if (isMissingCategory(text)) {
                return noValue;
            }
            found = codes_[column].emplace(text, codes_[column].size()).first;
        }
        return static_cast<double>(found->second);
    }

    void addPlainRow(std::size_t line, RowStart start, const std::string_view* texts) {
        const std::size_t row = table_.rows();
        if (row != line) {
            std::copy_n(&table_.at(line, 0), width(), &table_.at(row, 0));
        }
        for (std::size_t column = 0; textColumns_ > 0 && column < width(); ++column) {
            if (!table_.columns[column].isNumeric) {
                table_.at(row, column) = codeOf(column, *texts++);
            }
        }
        table_.lines.push_back(static_cast<std::uint32_t>(start.position + 1));
    }

    /// In text, a cell right after the last column may be the rest of one that holds the separator, and all before it
    /// shifted.
    void dropCellsBeside(const SourceRows& rows) {
        const std::vector<std::string_view>& cells = rows.cells();
        const std::size_t end = header_.firstColumn + width();
        const auto beside = std::span(cells).subspan(std::min(end, cells.size()));
        const auto stray = std::ranges::find_if_not(beside, &std::string_view::empty);
        if (stray == beside.end()) {
            return;
        }

        const bool isSheet = source_.grid && !source_.sheet.empty();
        if (!isSheet && stray == beside.begin() && cells.size() != cellsOfHeader()) {
            throw Refusal("too_many_cells",
                          cat("The row has ", cells.size() - header_.firstColumn, " cells, but the table has ",
                              counted(width(), "column"), "."),
                          {"Name every column, and put quotation marks around text that holds the separator."},
                          rows.place());
        }
        if (!dropsStrayCells_) {
            Place place = rows.place();
            place.column = end + static_cast<std::size_t>(stray - beside.begin()) + 1;
            throw Refusal(Diagnostic::question(
                "stray_cell", cat(inQuotes(*stray), " stands beside the table, in a column without a name."),
                {.choices = {planChoice("drop-stray-cells", "", "Leave such cells out")}}, place));
        }
        table_.strayCells += filledCount({beside.begin(), beside.end()});
    }

    /// With the empty ones at its end. A spreadsheet writes as many in every line.
    std::size_t cellsOfHeader() const {
        SourceRows rows(source_);
        while (rows.next() && rows.end().position < header_.body.position) {
        }
        return rows.cells().size();
    }

    void addRow(const SourceRows& rows) {
        refuseIfCancelled();
        const std::vector<std::string_view>& cells = rows.cells();
        dropCellsBeside(rows);
        const auto isWithin = std::views::drop(header_.firstColumn) | std::views::take(width());
        if (std::ranges::all_of(cells | isWithin, &std::string_view::empty)) {
            return;
        }

        const std::size_t row = table_.rows();
        for (std::size_t index = 0; index < width(); ++index) {
            DataColumn& column = table_.columns[index];
            const std::string_view text =
                header_.firstColumn + index < cells.size() ? cells[header_.firstColumn + index] : "";
            if (!column.isNumeric) {
                table_.at(row, index) = codeOf(index, text);
                continue;
            }
            const Cell cell = scoreCell(text, column.mark);
            table_.at(row, index) = cell.number().value_or(noValue);
            if (cell.isInvalid()) {
                column.strays.push_back({row, std::string(text)});
            }
        }
        table_.lines.push_back(static_cast<std::uint32_t>(rows.place().line.value_or(0)));
    }

    const DataSource& source_;
    const DataHeader& header_;
    bool dropsStrayCells_;
    DataTable table_;
    std::vector<std::map<std::string, std::size_t, std::less<>>>
        codes_; ///< For each column, in the order in which the values came.
    std::size_t textColumns_ = 0;
};

} // namespace

DataTable readDataTable(const DataSource& source, const DataHeader& header, std::vector<DataColumn> columns,
                        const TableReading& reading) {
    return TableReader(source, header, std::move(columns), reading.dropsStrayCells).read();
}

} // namespace ncv::inline learn
