#include "core/learn/data/column_meanings.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/learn/data/column_kinds.h"
#include "core/learn/data/column_names.h"
#include "core/study/cell.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

namespace ncv::inline learn {
namespace {

constexpr double emptyCell = std::numeric_limits<double>::quiet_NaN();

void parseLevels(DataTable& table, std::size_t index) {
    DataColumn& column = table.columns[index];
    const std::vector<std::string> levels = std::exchange(column.levels, {});
    for (std::size_t row = 0; row < table.rows(); ++row) {
        if (double& value = table.at(row, index); !std::isnan(value)) {
            const std::string& text = levels[static_cast<std::size_t>(value)];
            value = scoreCell(text, column.mark).number().value_or(emptyCell);
            if (std::isnan(value)) {
                column.strays.push_back({row, text});
            }
        }
    }
    column.isNumeric = true;
}

std::size_t emptyCode(DataTable& table, std::size_t index, const std::string& code) {
    DataColumn& column = table.columns[index];
    const auto isCode = [key = spellingKey(code)](const std::string& text) { return spellingKey(text) == key; };
    std::size_t count = std::erase_if(column.strays, [&](const StrayCell& stray) { return isCode(stray.text); });

    const auto level = static_cast<double>(std::ranges::find_if(column.levels, isCode) - column.levels.begin());
    const std::optional<double> wanted = column.isNumeric ? parseNumber(code, decimalMarkOf(code, column.mark)) : level;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        if (table.at(row, index) == wanted) {
            table.at(row, index) = emptyCell;
            ++count;
        }
    }
    return count;
}

} // namespace

void emptyMissingCodes(DataTable& table, std::size_t index, const std::set<std::string>& codes) {
    DataColumn& column = table.columns[index];
    const bool hadWords = !std::ranges::all_of(column.levels, looksNumeric);
    for (const std::string& code : codes) {
        if (const std::size_t count = emptyCode(table, index, code); count > 0) {
            column.treatments.push_back(cat("In ", inQuotes(column.name), ", ", inQuotes(code), " (",
                                            counted(count, "row"), ") meant a missing value."));
        }
    }
    describeAgain(table, index);

    // A word for "unknown" may have been all that made it text.
    if (!column.isNumeric && hadWords && std::ranges::all_of(column.levels, looksNumeric)) {
        parseLevels(table, index);
        describeAgain(table, index);
    }
}

void mergeCategories(DataTable& table, std::size_t index, const std::string& list) {
    DataColumn& column = table.columns[index];
    const std::vector<std::string_view> names = split(list, '|');
    const std::string kept(trim(names.front()));
    const auto keptLevel = static_cast<double>(column.levels.size());
    std::vector<bool> isMerged;
    std::vector<std::string> others;
    for (const std::string& level : column.levels) {
        isMerged.push_back(
            contains(names, categoryKey(level), [](std::string_view name) { return categoryKey(trim(name)); }));
        if (isMerged.back() && categoryKey(level) != categoryKey(kept)) {
            others.push_back(inQuotes(level));
        }
    }
    if (others.empty()) {
        return;
    }
    column.levels.push_back(kept);
    for (std::size_t row = 0; row < table.rows(); ++row) {
        double& value = table.at(row, index);
        value = !std::isnan(value) && isMerged[static_cast<std::size_t>(value)] ? keptLevel : value;
    }
    column.treatments.push_back(
        cat("In ", inQuotes(column.name), ", ", listInWords(others), " counted as ", inQuotes(kept), "."));
    describeAgain(table, index);
}

void readAsNumbers(DataTable& table, std::size_t index) {
    if (!table.columns[index].isNumeric) {
        parseLevels(table, index);
    }
    table.columns[index].hasStatedType = true;
    describeAgain(table, index);
}

void readAsCategories(DataTable& table, std::size_t index) {
    DataColumn& column = table.columns[index];
    if (column.isNumeric) {
        turnIntoText(table, index);
        column.treatments.push_back(cat("The numbers in ", inQuotes(column.name), " were treated as categories."));
    }
    column.hasStatedType = true;
    describeAgain(table, index);
}

void readAsDays(DataTable& table, std::size_t index, std::span<const double> days) {
    DataColumn& column = table.columns[index];
    for (std::size_t row = 0; row < table.rows(); ++row) {
        table.at(row, index) = days[row];
    }
    column.levels.clear();
    column.isNumeric = column.hasStatedType = true;
    column.treatments.push_back(cat("The dates in ", inQuotes(column.name), " were counted in days."));
    describeAgain(table, index);
    column.kind = column.kind == ColumnKind::Empty ? ColumnKind::Empty : ColumnKind::Date;
}

std::size_t countBeyondLimit(const DataColumn& column) {
    return static_cast<std::size_t>(std::ranges::count_if(
        column.strays, [&](const StrayCell& stray) { return beyondLimitIn(stray.text, column.mark).has_value(); }));
}

void replaceBeyondLimit(DataTable& table, std::size_t index, DetectionLimit rule) {
    DataColumn& column = table.columns[index];
    std::size_t below = 0;
    std::size_t above = 0;
    std::erase_if(column.strays, [&](const StrayCell& stray) {
        const std::optional<BeyondLimit> beyond = beyondLimitIn(stray.text, column.mark);
        if (beyond) {
            const double share = rule == DetectionLimit::Half && beyond->isBelow ? 0.5 : 1;
            table.at(stray.row, index) = rule == DetectionLimit::Missing ? emptyCell : share * beyond->limit;
            ++(beyond->isBelow ? below : above);
        }
        return beyond.has_value();
    });

    const auto tell = [&](std::size_t count, std::string_view side, std::string_view value) {
        if (count > 0) {
            column.treatments.push_back(
                cat("In ", inQuotes(column.name), ", ", counted(count, "value"), " ", side, " limit of detection ",
                    count == 1 ? "was " : "were ",
                    rule == DetectionLimit::Missing ? "treated as missing" : cat("set to ", value), "."));
        }
    };
    tell(below, "below the", rule == DetectionLimit::Half ? "half that limit" : "that limit");
    tell(above, "above the upper", "that limit");
    describeAgain(table, index);
}

} // namespace ncv::inline learn
