#include "core/study/predictions/row_attribute.h"

#include "core/base/codes.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/base/unicode.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

namespace ncv::inline study {
namespace {

constexpr std::size_t mostSubgroups = 50;
constexpr std::size_t mostCodes = 20;

/// Absent for numbers that are few and whole, as codes are.
std::optional<double> cutOfMeasurement(std::vector<double> numbers) {
    std::ranges::sort(numbers);
    const std::set<double> distinct(numbers.begin(), numbers.end());
    const bool areWhole = std::ranges::all_of(distinct, [](double number) { return number == std::floor(number); });
    if (distinct.size() <= (areWhole ? mostCodes : 4)) {
        return std::nullopt;
    }
    return std::min(numbers[(numbers.size() - 1) / 2], *std::next(distinct.rbegin()));
}

} // namespace

RowAttribute attributeOf(std::string name, std::span<const std::string> cells, DecimalMark mark) {
    const auto isEmpty = [](const std::string& cell) {
        return isMissing(cell) && !isOneOf(lowerCase(cell), "none|nil");
    };
    std::vector<double> numbers;
    for (const std::string& cell : cells) {
        appendIfAny(numbers, parseNumber(cell, mark));
    }
    const bool areNumbers = std::ssize(numbers) + std::ranges::count_if(cells, isEmpty) == std::ssize(cells);
    const std::optional<double> cut = areNumbers ? cutOfMeasurement(std::move(numbers)) : std::nullopt;

    using Order = std::tuple<bool, double, std::string>; // Missing values come last.
    const auto levelOf = [&](const std::string& cell) -> std::pair<Order, std::string> {
        if (isEmpty(cell)) {
            return {{true, 0, ""}, "(missing)"};
        }
        if (!areNumbers) {
            return {{false, 0, spellingKey(cell)}, cell};
        }
        const double number = *parseNumber(cell, mark);
        if (cut) {
            return {{false, number > *cut ? 1 : 0, ""}, cat(number > *cut ? "above " : "up to ", exactText(*cut))};
        }
        return {{false, number, ""}, exactText(number)};
    };

    std::map<Order, std::pair<std::string, RowList>> levels;
    for (RowIndex row = 0; row < cells.size() && levels.size() <= mostSubgroups; ++row) {
        auto [order, label] = levelOf(cells[row]);
        levels.try_emplace(std::move(order), std::move(label), RowList()).first->second.second.push_back(row);
    }
    if (levels.size() > mostSubgroups) {
        throw Refusal(
            codes::pastLimit,
            cat(inQuotes(name), " has more than ", mostSubgroups, " values, which is the limit for subgroups."),
            {"Merge them into fewer, or choose another column."});
    }

    RowAttribute attribute{.name = std::move(name), .ofRow = std::vector<std::uint32_t>(cells.size())};
    for (const auto& [order, level] : levels) {
        for (const RowIndex row : level.second) {
            attribute.ofRow[row] = static_cast<std::uint32_t>(attribute.levels.size());
        }
        attribute.levels.push_back(level.first);
    }
    return attribute;
}

} // namespace ncv::inline study
