#include "core/learn/data/missing_codes.h"

#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/learn/data/column_uses.h"
#include "core/learn/data/data_column.h"
#include "core/learn/data/data_file.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace ncv {
namespace {

bool isAllNines(double value) {
    const double size = std::abs(value);
    return size >= 99 && (size == 99 || size == 999 || size == 9999 || size == 99'999 || size == 999'999);
}

bool standsApart(const DataTable& table, std::size_t column, double code) {
    constexpr double leastRangesAway = 5;
    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        if (const double value = table.at(row, column); value != code && !std::isnan(value)) {
            low = std::min(low, value);
            high = std::max(high, value);
        }
    }
    return high > low && std::max(low - code, code - high) > leastRangesAway * (high - low);
}

} // namespace

std::optional<Diagnostic> missingCodeNote(const DataFile& file, const ColumnUses& uses) {
    const DataTable& table = file.table();
    std::set<std::pair<std::size_t, double>> suspects;
    for (std::size_t index = 0; index < table.values.size(); ++index) {
        if (isAllNines(table.values[index])) {
            suspects.emplace(index % table.columns.size(), table.values[index]);
        }
    }

    std::vector<std::string> found;
    for (const auto& [column, code] : suspects) {
        const bool isUsed = column == uses.target || std::ranges::binary_search(uses.predictors, column);
        if (isUsed && table.columns[column].isNumeric && standsApart(table, column, code)) {
            found.push_back(cat(exactText(code), " in ", inQuotes(table.columns[column].name)));
        }
    }
    if (found.empty()) {
        return std::nullopt;
    }
    constexpr std::size_t mostNamed = 5;
    return Diagnostic::note("missing_value_code",
                            cat("Taken as a number, although it lies far from all others in its column: ",
                                listInWords(found, mostNamed), "."),
                            {"If it stands for a missing value, empty those cells."});
}

} // namespace ncv
