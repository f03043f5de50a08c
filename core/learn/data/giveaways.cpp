#include "core/learn/data/doubts.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <span>
#include <utility>
#include <vector>

namespace ncv::inline learn {
namespace {

/// Each row's value in one column, with its outcome. A missing value is infinite, and left out for a numeric outcome.
using ValuesAndOutcomes = std::vector<std::pair<double, double>>;

ValuesAndOutcomes sampledRows(const DataTable& table, std::size_t column, OutcomeColumn outcome) {
    constexpr std::size_t mostRows = 1000;
    const std::size_t count = std::min(table.rows(), mostRows);
    ValuesAndOutcomes rows;
    rows.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
        const std::size_t row = index * table.rows() / count;
        const double value = table.at(row, column);
        if (const double truth = table.at(row, outcome.index);
            !std::isnan(truth) && (!std::isnan(value) || outcome.holdsClasses)) {
            rows.emplace_back(std::isnan(value) ? std::numeric_limits<double>::infinity() : value, truth);
        }
    }
    return rows;
}

/// Whether each class has a range of values to itself.
bool separatesClasses(const ValuesAndOutcomes& rows, std::map<double, double>& sizes) {
    std::map<double, std::pair<double, double>> ranges;
    for (const auto& [value, label] : rows) {
        auto& [low, high] = ranges.try_emplace(label, value, value).first->second;
        low = std::min(low, value);
        high = std::max(high, value);
        ++sizes[label];
        if (std::ranges::any_of(ranges, [&, &own = label, from = low, to = high](const auto& other) {
                return other.first != own && other.second.first <= to && from <= other.second.second;
            })) {
            return false;
        }
    }
    return true;
}

/// Whether each category has rows of one class only.
bool decidesClasses(const ValuesAndOutcomes& rows, std::map<double, double>& sizes) {
    constexpr std::size_t fewestRowsPerCategory = 5;
    std::map<double, double> classOfCategory;
    for (const auto& [category, label] : rows) {
        ++sizes[label];
        if (classOfCategory.try_emplace(category, label).first->second != label) {
            return false;
        }
    }
    return fewestRowsPerCategory * classOfCategory.size() <= rows.size();
}

bool tellsClasses(const ValuesAndOutcomes& rows, bool isNumeric, std::size_t candidates) {
    std::map<double, double> sizes;
    if (rows.empty() || !(isNumeric ? separatesClasses : decidesClasses)(rows, sizes)) {
        return false;
    }

    // Among thousands of predictors, one may set a handful of rows apart by chance.
    const double largest = std::ranges::max_element(sizes, {}, [](const auto& entry) { return entry.second; })->second;
    const auto count = static_cast<double>(rows.size());
    constexpr double mostChance = 1e-3;
    return std::pow(1 - largest / count, count - largest) * static_cast<double>(candidates) < mostChance;
}

/// Whether the value and the outcome are almost perfectly correlated.
bool tellsValue(const ValuesAndOutcomes& rows) {
    constexpr double leastSquaredCorrelation = 0.99;
    constexpr std::size_t fewestRows = 20;
    const auto count = static_cast<double>(rows.size());
    std::pair<double, double> mean;
    for (const auto& [x, y] : rows) {
        mean = {mean.first + x / count, mean.second + y / count};
    }

    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (const auto& [x, y] : rows) {
        xx += (x - mean.first) * (x - mean.first);
        xy += (x - mean.first) * (y - mean.second);
        yy += (y - mean.second) * (y - mean.second);
    }
    return rows.size() >= fewestRows && xx > 0 && (xy / xx) * (xy / yy) > leastSquaredCorrelation;
}

/// The sum of squares about their mean. Classes count as one 0/1 column each.
double squaresOf(std::span<const std::pair<double, double>> rows, bool areClasses) {
    const auto count = static_cast<double>(rows.size());
    std::map<double, double> sizes;
    double mean = 0;
    for (const auto& [value, truth] : rows) {
        ++sizes[truth];
        mean += truth / count;
    }
    double squares = 0;
    for (const auto& [truth, size] : sizes) {
        squares += size * (areClasses ? 1 - size / count : (truth - mean) * (truth - mean));
    }
    return squares;
}

} // namespace

bool givesAway(const DataTable& table, std::size_t column, OutcomeColumn outcome, std::size_t candidates) {
    const ValuesAndOutcomes rows = sampledRows(table, column, outcome);
    const bool isNumeric = table.columns[column].isNumeric;
    return (isNumeric && tellsValue(rows)) || (outcome.holdsClasses && tellsClasses(rows, isNumeric, candidates));
}

double explainedShare(const DataTable& table, std::size_t column, OutcomeColumn outcome) {
    ValuesAndOutcomes rows = sampledRows(table, column, outcome);
    std::ranges::sort(rows);
    const std::size_t fewestInBin = table.columns[column].isNumeric ? rows.size() / 10 : 0;

    double within = 0;
    double bins = 0;
    std::size_t first = 0;
    for (std::size_t end = 1; end <= rows.size(); ++end) {
        if (end == rows.size() || (end - first >= fewestInBin && rows[end].first != rows[end - 1].first)) {
            within += squaresOf(std::span(rows).subspan(first, end - first), outcome.holdsClasses);
            first = end;
            ++bins;
        }
    }
    const auto count = static_cast<double>(rows.size());
    const double total = squaresOf(rows, outcome.holdsClasses);
    return total > 0 && count > 2 * bins ? 1 - within / (count - bins) / (total / (count - 1)) : 0;
}

} // namespace ncv::inline learn
