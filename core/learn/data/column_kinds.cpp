#include "core/learn/data/column_kinds.h"

#include "core/base/cancellation.h"
#include "core/base/text.h"
#include "core/learn/data/column_names.h"
#include "core/table/workbook/dates.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <string>
#include <string_view>
#include <utility>

namespace ncv::inline learn {
namespace {

/// Fewer values than this may well all differ by chance.
constexpr std::size_t fewestIdentifierValues = 10;
constexpr std::size_t mostCountedNumbers = 32;

bool isIdentifierName(std::string_view name) {
    const std::vector<Word> words = wordsOf(name);
    // "column 1" is the name that an index without a header is given.
    if (words.empty() || name == "column 1") {
        return true;
    }
    const std::string& first = words.front().text;
    const std::string& last = words.back().text;
    if (isOneOf(first, "unnamed|id") || isOneOf(last, "id|index|idx|key|row|rownames|no|nr|mrn|uid|pid|accession")) {
        return true;
    }
    const bool namesUnit = isOneOf(first, "patient|subject|participant|record|case|sample|hospital|nhs");
    return namesUnit && (words.size() == 1 || isOneOf(last, "number|num|code"));
}

bool areWhole(const std::set<double>& values) {
    return std::ranges::all_of(values, [](double value) { return value == std::floor(value); });
}

/// Whether the text among whole numbers shows them all to be codes, as "A/5 21171" does among ticket numbers. A slip,
/// a word for "unknown", "<5" and "12 mg" do not.
bool straysAreCodes(const DataColumn& column, std::size_t filled) {
    std::set<std::string_view> codes;
    for (const StrayCell& stray : column.strays) {
        if (!stray.text.empty() && isLetter(stray.text.front()) && std::ranges::any_of(stray.text, isDigit)) {
            codes.insert(stray.text);
        }
    }
    return codes.size() >= fewestIdentifierValues && 10 * column.strays.size() >= filled;
}

/// For each level, the commonest of those that are other spellings of it. Where that would leave a
/// single one, as of the genotypes AA, Aa and aa, the spelling is what tells them apart.
std::vector<std::size_t> usualSpellings(const std::vector<std::string>& levels, const std::vector<std::size_t>& rows) {
    std::map<std::string, std::size_t> commonest;
    std::vector<const std::size_t*> usualOfLevel;
    for (std::size_t code = 0; code < levels.size(); ++code) {
        std::size_t& usual = commonest.try_emplace(categoryKey(levels[code]), code).first->second;
        usual = rows[code] > rows[usual] ? code : usual;
        usualOfLevel.push_back(&usual);
    }
    return transformed(indices(levels.size()),
                       [&](std::size_t code) { return commonest.size() > 1 ? *usualOfLevel[code] : code; });
}

/// Keeps one spelling of each level that some row has, in alphabetical order.
void settleLevels(DataTable& table, std::size_t index) {
    DataColumn& column = table.columns[index];
    const std::vector<std::string> levels = std::exchange(column.levels, {});
    std::vector<std::size_t> rows(levels.size());
    for (std::size_t row = 0; row < table.rows(); ++row) {
        if (const double code = table.at(row, index); !std::isnan(code)) {
            ++rows[static_cast<std::size_t>(code)];
        }
    }

    const std::vector<std::size_t> usual = usualSpellings(levels, rows);
    std::map<std::string_view, std::vector<std::size_t>> codesOfLevel;
    for (std::size_t code = 0; code < levels.size(); ++code) {
        if (rows[code] > 0) {
            codesOfLevel[levels[usual[code]]].push_back(code);
        }
    }

    std::vector<double> rankOfCode(levels.size());
    for (const auto& [level, codes] : codesOfLevel) {
        for (const std::size_t code : codes) {
            rankOfCode[code] = static_cast<double>(column.levels.size());
            if (code != usual[code]) {
                column.respelled.emplace_back(levels[code], level);
            }
        }
        column.levels.emplace_back(level);
    }
    for (std::size_t row = 0; row < table.rows(); ++row) {
        double& value = table.at(row, index);
        value = std::isnan(value) ? value : rankOfCode[static_cast<std::size_t>(value)];
    }
}

ColumnKind kindOfText(const DataColumn& column, std::size_t present) {
    constexpr std::size_t sampledLevels = 200;
    const auto sample = firstItems(column.levels, sampledLevels);
    if (2 * std::ranges::count_if(sample, [](const std::string& level) { return isDate(level); }) >
        std::ssize(sample)) {
        return ColumnKind::Date;
    }
    if (column.distinct < fewestIdentifierValues || 2 * column.distinct <= present) {
        return ColumnKind::Category;
    }

    constexpr std::ptrdiff_t wordsOfSentence = 4;
    const auto isSentence = [](const std::string& level) {
        return std::ranges::count(level, ' ') + 1 >= wordsOfSentence;
    };
    if (2 * std::ranges::count_if(sample, isSentence) > std::ssize(sample)) {
        return ColumnKind::FreeText;
    }
    return 10 * column.distinct >= 9 * present ? ColumnKind::Identifier : ColumnKind::Category;
}

void describeNumbers(const DataTable& table, std::size_t index, DataColumn& column, std::size_t present) {
    const std::set<double> values = valuesIn(table, index, mostCountedNumbers);
    column.distinct = values.size();
    if (values.size() == 2) {
        std::ranges::transform(values, std::back_inserter(column.classes), exactText);
    }

    // Measurements all differ too, so numbers must also be whole and stand under a name such as "id".
    if (values.size() >= fewestIdentifierValues && areWhole(values) && !column.hasStatedType &&
        isIdentifierName(column.name)) {
        const std::set<double> all = valuesIn(table, index, present);
        column.kind = all.size() == present && areWhole(all) ? ColumnKind::Identifier : ColumnKind::Number;
    }
}

/// Whether numbers that mostly lie beyond a limit are still measurements, unlike the bands "<30" and ">60".
bool isMeasuredWithLimit(const DataTable& table, std::size_t index) {
    constexpr std::size_t fewestValues = 5;
    const DataColumn& column = table.columns[index];
    return valuesIn(table, index, fewestValues).size() == fewestValues &&
           std::ranges::all_of(column.strays, [&](const StrayCell& stray) {
               return beyondLimitIn(stray.text, column.mark).has_value();
           });
}

/// `present` counts the cells that are neither missing nor stray.
void describeColumn(DataTable& table, std::size_t index, std::size_t present) {
    DataColumn& column = table.columns[index];
    const std::size_t filled = present + column.strays.size();
    column.missing = table.rows() - filled;

    bool holdsCodes = false;
    if (!column.strays.empty() && !column.hasStatedType && !isMeasuredWithLimit(table, index)) {
        const bool hasFractions = !areWhole(valuesIn(table, index, mostCountedNumbers));
        const bool looksNumeric = isMostlyNumbers(present, column.strays.size(), hasFractions);
        holdsCodes = looksNumeric && !hasFractions && straysAreCodes(column, filled);
        if (holdsCodes || !looksNumeric) {
            turnIntoText(table, index);
        }
    }

    if (filled == 0) {
        column.kind = ColumnKind::Empty;
    } else if (column.isNumeric) {
        describeNumbers(table, index, column, present);
    } else {
        settleLevels(table, index);
        column.distinct = column.levels.size();
        column.classes = column.distinct == 2 ? column.levels : std::vector<std::string>();
        column.kind = holdsCodes && 2 * column.distinct > filled ? ColumnKind::Identifier : kindOfText(column, filled);
        column.kind = column.hasStatedType ? ColumnKind::Category : column.kind;
    }
}

} // namespace

std::set<double> valuesIn(const DataTable& table, std::size_t column, std::size_t enough) {
    std::set<double> values;
    for (std::size_t row = 0; row < table.rows() && values.size() < enough; ++row) {
        if (const double value = table.at(row, column); !std::isnan(value)) {
            values.insert(value);
        }
    }
    return values;
}

void turnIntoText(DataTable& table, std::size_t index) {
    DataColumn& column = table.columns[index];
    std::map<std::string, std::size_t> codes;
    const auto codeOf = [&](const std::string& text) {
        const auto [entry, isNew] = codes.try_emplace(text, codes.size());
        if (isNew) {
            column.levels.push_back(text);
        }
        return static_cast<double>(entry->second);
    };

    for (std::size_t row = 0; row < table.rows(); ++row) {
        double& value = table.at(row, index);
        value = std::isnan(value) ? value : codeOf(exactText(value));
    }
    for (const StrayCell& stray : std::exchange(column.strays, {})) {
        table.at(stray.row, index) = codeOf(stray.text);
    }
    column.isNumeric = false;
}

void describeAgain(DataTable& table, std::size_t index) {
    std::size_t present = 0;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        present += std::isnan(table.at(row, index)) ? 0U : 1U;
    }
    table.columns[index].kind = ColumnKind::Number;
    table.columns[index].classes.clear();
    describeColumn(table, index, present);
}

void describeColumns(DataTable& table) {
    std::vector<std::size_t> present(table.columns.size());
    for (std::size_t row = 0; row < table.rows(); ++row) {
        for (std::size_t column = 0; column < present.size(); ++column) {
            present[column] += std::isnan(table.at(row, column)) ? 0U : 1U;
        }
    }

    for (std::size_t index = 0; index < present.size(); ++index) {
        refuseIfCancelled();
        describeColumn(table, index, present[index]);
    }
}

} // namespace ncv::inline learn
