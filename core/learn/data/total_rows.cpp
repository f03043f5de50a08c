#include "core/learn/data/table_reading.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline learn {
namespace {

/// The label of each of some rows, by the index of the row.
using LabelledRows = std::map<std::size_t, std::string>;

constexpr std::size_t mostClosingRows = 3;
constexpr std::size_t mostStatisticRows = 8;

bool saysTotal(std::string_view text) {
    constexpr std::size_t longestLabel = 40;
    return text.size() <= longestLabel && std::ranges::any_of(wordsOf(text), [](const Word& word) {
               return isOneOf(
                   word.text,
                   "total|totals|subtotal|sum|mean|average|avg|overall|summe|gesamt|mittelwert|moyenne|totale|totaal");
           });
}

/// Any of these may be a name or a site too, so it counts only beside a total.
bool saysStatistic(std::string_view text) {
    return isOneOf(lowerCase(text),
                   "sd|std|stdev|std dev|std. dev.|se|sem|median|min|max|minimum|maximum|variance|n|count");
}

/// The rows that have such a word in any cell, with that cell's text.
LabelledRows labelledRows(const DataTable& table, bool (*says)(std::string_view)) {
    LabelledRows labels;
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const DataColumn& column = table.columns[index];
        for (const StrayCell& stray : column.strays) {
            if (says(stray.text)) {
                labels[stray.row] = stray.text;
            }
        }
        const std::vector<bool> isLabel = transformed(column.levels, says);
        const bool hasLabels = contains(isLabel, true);
        for (std::size_t row = 0; hasLabels && row < table.rows(); ++row) {
            if (const double code = table.at(row, index);
                !std::isnan(code) && isLabel[static_cast<std::size_t>(code)]) {
                labels[row] = column.levels[static_cast<std::size_t>(code)];
            }
        }
    }
    return labels;
}

/// How many numbers of a row are the sums of their columns, and how many are not.
struct SumMatches {
    std::size_t equal = 0;
    std::size_t unequal = 0;

    bool mostAgree() const { return equal >= 2 && equal > unequal; }
};

/// Running sums of the columns over some rows.
class ColumnSums {
public:
    explicit ColumnSums(const DataTable& table) : table_(&table), sums_(table.columns.size()) {}

    void add(std::size_t row) {
        for (std::size_t column = 0; column < sums_.size(); ++column) {
            const double value = table_->at(row, column);
            sums_[column] += std::isnan(value) ? 0 : value;
        }
        ++rows_;
    }

    SumMatches compareWith(std::size_t row) const {
        constexpr double rounding = 1e-3;
        SumMatches matches;
        for (std::size_t column = 0; rows_ > 1 && column < sums_.size(); ++column) {
            const double value = table_->at(row, column);
            if (table_->columns[column].isNumeric && !std::isnan(value) && (value != 0 || sums_[column] != 0)) {
                ++(std::abs(value - sums_[column]) <= rounding * std::abs(value) ? matches.equal : matches.unequal);
            }
        }
        return matches;
    }

private:
    const DataTable* table_;
    std::vector<double> sums_;
    std::size_t rows_ = 0;
};

/// Rows such as "Mean", "SD" and "Max" that close the table together, each label being in no other row.
LabelledRows closingStatistics(const DataTable& table, const LabelledRows& totals) {
    LabelledRows labels = totals;
    if (!totals.empty()) {
        labels.merge(labelledRows(table, saysStatistic));
    }
    LabelledRows closing;
    bool hasTotal = false;
    for (std::size_t end = table.rows(); end > 0 && labels.contains(end - 1) && closing.size() < mostStatisticRows;
         --end) {
        const std::size_t row = end - 1;
        if (std::ranges::count_if(labels, [&](const auto& other) { return other.second == labels.at(row); }) > 1) {
            break;
        }
        closing[row] = labels.at(row);
        hasTotal = hasTotal || totals.contains(row);
    }
    return hasTotal && closing.size() > 1 ? closing : LabelledRows();
}

/// "Average" may be a category like any other, so a label needs the arithmetic too, unless it closes the table and is
/// in no other row. Without a label, the last row must be the sum in nearly every column.
LabelledRows findTotalRows(const DataTable& table) {
    const LabelledRows labels = labelledRows(table, saysTotal);
    LabelledRows totals;
    ColumnSums all(table);
    ColumnSums sinceLast(table);
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const auto label = labels.find(row);
        bool isTotal = row + 1 == table.rows() && row > 2 * mostClosingRows && all.compareWith(row).mostAgree();
        if (label != labels.end()) {
            const auto hasSameLabel = [&](const auto& other) { return other.second == label->second; };
            const bool closes = table.rows() - row <= mostClosingRows &&
                                std::distance(label, labels.end()) == static_cast<std::ptrdiff_t>(table.rows() - row);
            const bool isAlone = (closes || row == 0) && wordsOf(label->second).size() <= 2 &&
                                 std::ranges::count_if(labels, hasSameLabel) == 1;
            isTotal = isAlone || all.compareWith(row).mostAgree() || sinceLast.compareWith(row).mostAgree();
        }
        if (isTotal) {
            totals[row] = label != labels.end() ? label->second : "";
            sinceLast = ColumnSums(table);
            continue;
        }
        all.add(row);
        if (!labels.empty()) {
            sinceLast.add(row);
        }
    }
    totals.merge(closingStatistics(table, labels));
    return totals;
}

void removeRows(DataTable& table, const LabelledRows& gone) {
    const std::size_t width = table.columns.size();
    std::vector<std::size_t> placeOfRow;
    std::size_t kept = 0;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        placeOfRow.push_back(kept);
        if (!gone.contains(row)) {
            std::copy_n(&table.at(row, 0), kept == row ? 0 : width, &table.at(kept, 0));
            table.lines[kept++] = table.lines[row];
        }
    }
    table.lines.resize(kept);
    table.values.resize(kept * width);
    for (DataColumn& column : table.columns) {
        std::erase_if(column.strays, [&](const StrayCell& stray) { return gone.contains(stray.row); });
        for (StrayCell& stray : column.strays) {
            stray.row = placeOfRow[stray.row];
        }
    }
}

} // namespace

std::optional<Diagnostic> dropTotalRows(DataTable& table) {
    const LabelledRows totals = findTotalRows(table);
    if (totals.empty()) {
        return std::nullopt;
    }
    std::vector<std::string> names;
    for (const auto& [row, label] : totals) {
        names.push_back(cat("row ", table.lines[row], label.empty() ? "" : cat(" (", inQuotes(label), ")")));
    }
    removeRows(table, totals);
    return Diagnostic::note(
        {"total_row", "A row of totals was left out"},
        cat("Left out as a total or mean of other rows, which is not a case: ", listInWords(names), "."));
}

} // namespace ncv::inline learn
