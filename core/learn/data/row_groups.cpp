#include "core/learn/data/row_groups.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/learn/splits/row_set.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>

namespace ncv::inline learn {
namespace {

/// A double holds only 15 digits, so longer whole numbers are told apart by their digits.
struct GroupKey {
    double number = 0;
    std::string digits;
    std::string text; ///< Empty for a number.

    bool operator<(const GroupKey& other) const {
        return std::tuple(number, digits.size(), std::tie(digits, text)) <
               std::tuple(other.number, other.digits.size(), std::tie(other.digits, other.text));
    }
};

GroupKey keyOfNumber(std::string_view cell, double number) {
    constexpr double largestExact = 1e15;
    GroupKey key{.number = number};
    if (std::abs(number) >= largestExact) {
        std::ranges::copy_if(cell, std::back_inserter(key.digits), isDigit);
        key.digits.erase(0, key.digits.find_first_not_of('0'));
    }
    return key;
}

std::vector<GroupKey> groupKeysOf(std::span<const std::string> cells, DecimalMark mark) {
    std::vector<GroupKey> keys;
    for (const std::string& cell : cells) {
        const std::optional<double> number = parseNumber(cell, mark);
        // "12E45" is a code.
        if (!number || (std::ranges::any_of(cell, isLetter) && !contains(cell, '.'))) {
            break;
        }
        keys.push_back(keyOfNumber(cell, *number));
    }
    if (keys.size() == cells.size()) {
        return keys;
    }

    keys.clear();
    std::unordered_map<std::string, std::string> firstSpellings;
    for (const std::string& cell : cells) {
        keys.push_back({.text = firstSpellings.try_emplace(spellingKey(cell), caseFolded(cell)).first->second});
    }
    return keys;
}

/// The chance that two rows are equal, if the columns were independent.
double chanceOfEqualRows(const DataFile& file, const ColumnUses& uses, const EncodedData& data) {
    const RowSet rows = spreadRows(data);
    std::vector<std::size_t> columns = uses.predictors;
    columns.push_back(uses.target);
    double chance = 1;
    for (const std::size_t column : columns) {
        std::map<double, double> shares;
        for (const std::uint32_t row : rows) {
            const double value = file.table().at(data.fileRows[row], column);
            shares[std::isnan(value) ? std::numeric_limits<double>::infinity() : value] +=
                1 / static_cast<double>(rows.size());
        }
        chance *= std::accumulate(shares.begin(), shares.end(), 0.0,
                                  [](double sum, const auto& entry) { return sum + entry.second * entry.second; });
    }
    return chance;
}

/// Whether the column holds names in words, and not just codes such as "P17".
bool namesCases(const DataColumn& column) {
    const auto hasWords = [](const std::string& level) { return contains(level, ' '); };
    return !column.isNumeric && column.kind == ColumnKind::Identifier &&
           2 * std::ranges::count_if(column.levels, hasWords) > std::ssize(column.levels);
}

/// Rows with different names are different cases. A running number may have been given after the copying.
std::size_t hashOfCase(const DataFile& file, std::span<const std::size_t> nameColumns, const EncodedData& data,
                       std::uint32_t row) {
    const std::span<const double> values = data.row(row);
    const std::string_view bytes(reinterpret_cast<const char*>(values.data()), values.size_bytes());
    std::size_t hash = std::hash<std::string_view>()(bytes) + std::hash<double>()(data.y[row]);
    for (const std::size_t column : nameColumns) {
        hash += std::hash<double>()(file.table().at(data.fileRows[row], column));
    }
    return hash;
}

} // namespace

void groupRowsBy(const DataFile& file, std::size_t column, EncodedData& data) {
    std::vector<std::string> spelled = file.spelledCells(column);
    const std::vector<std::string> cells =
        transformed(data.fileRows, [&](std::uint32_t row) { return std::move(spelled[row]); });

    const std::vector<GroupKey> keys = groupKeysOf(cells, file.columns()[column].mark);
    std::map<GroupKey, RowSet> rowsOfGroup;
    for (std::uint32_t row = 0; row < keys.size(); ++row) {
        rowsOfGroup[keys[row]].push_back(row);
    }
    data.groups.resize(keys.size());
    for (const auto& [key, rows] : rowsOfGroup) {
        for (const std::uint32_t row : rows) {
            data.groups[row] = static_cast<std::uint32_t>(data.groupNames.size());
        }
        data.groupNames.push_back(cells[rows.front()]);
    }
}

std::optional<std::vector<std::uint32_t>> findCopies(const DataFile& file, const ColumnUses& uses,
                                                     const EncodedData& data) {
    std::vector<std::size_t> nameColumns = uses.unsuitable;
    std::erase_if(nameColumns, [&](std::size_t column) { return !namesCases(file.columns()[column]); });

    std::unordered_map<std::size_t, std::uint32_t> caseOfHash(data.rows());
    std::vector<std::uint32_t> cases;
    std::vector<double> copiesSoFar(data.rows());
    double equalPairs = 0;
    for (std::uint32_t row = 0; row < data.rows(); ++row) {
        const std::size_t hash = hashOfCase(file, nameColumns, data, row);
        cases.push_back(caseOfHash.try_emplace(hash, caseOfHash.size()).first->second);
        equalPairs += copiesSoFar[cases.back()]++;
    }

    constexpr double leastShare = 0.01;
    constexpr double leastExcess = 10;
    const auto rows = static_cast<double>(data.rows());
    if (rows - static_cast<double>(caseOfHash.size()) < leastShare * rows ||
        equalPairs < leastExcess * rows * rows / 2 * chanceOfEqualRows(file, uses, data)) {
        return std::nullopt;
    }
    return cases;
}

} // namespace ncv::inline learn
