#include "core/learn/data/case_table.h"

#include "core/base/moments.h"
#include "core/base/ranges.h"
#include "core/learn/parallel.h"

#include <Eigen/Core>

#include <algorithm>
#include <array>
#include <cmath>

namespace ncv::inline learn {
namespace {

constexpr std::size_t mostDescribedColumns = 40;
constexpr std::size_t mostDescribedLevels = 12;

/// The values that are not missing: of all rows, and then of those with each label.
template <typename ValueOf>
std::vector<std::vector<double>> valuesByLabel(const EncodedData& data, ValueOf valueOf) {
    std::vector<std::vector<double>> groups(data.outcome.labels.size() + 1);
    for (std::size_t row = 0; row < data.rows(); ++row) {
        if (const double value = valueOf(row); !std::isnan(value)) {
            groups.front().push_back(value);
            if (data.outcome.hasLabels()) {
                groups[data.classAt(row) + 1].push_back(value);
            }
        }
    }
    return groups;
}

CaseLine lineOfCounts(CaseLine line, const std::vector<std::vector<double>>& groups) {
    for (const std::vector<double>& values : groups) {
        line.entries.push_back({static_cast<std::size_t>(std::ranges::count(values, 1.0))});
    }
    return line;
}

/// Of two neighbouring whole numbers, such as 0 and 1, the greater is counted, since quartiles would say nothing.
CaseLine lineOfNumbers(const std::string& column, std::vector<std::vector<double>> groups, std::size_t rows) {
    CaseLine line{.column = column, .missing = rows - groups.front().size()};
    const double greater = groups.front().empty() ? 1 : std::max(std::ranges::max(groups.front()), 1.0);
    if (std::ranges::all_of(groups.front(),
                            [&](double value) { return value == std::floor(value) && value >= greater - 1; })) {
        line.level = exactText(greater);
        for (std::vector<double>& values : groups) {
            std::ranges::transform(values, values.begin(), [&](double value) { return value == greater ? 1 : 0; });
        }
        return lineOfCounts(std::move(line), groups);
    }
    for (std::vector<double>& values : groups) {
        CaseLine::Entry& entry = line.entries.emplace_back(CaseLine::Entry{values.size()});
        if (!values.empty()) {
            entry.quartiles = {quantileOf(values, 0.25), quantileOf(values, 0.5), quantileOf(values, 0.75)};
        }
    }
    return line;
}

std::vector<CaseLine> linesOfColumn(const EncodedData& data, std::uint32_t column) {
    const ColumnCoding& coding = data.codings[column];
    const auto first =
        static_cast<std::size_t>(std::ranges::lower_bound(data.columnOf, column) - data.columnOf.begin());
    const auto valuesOf = [&](std::size_t predictor) {
        return valuesByLabel(data, [&](std::size_t row) { return data.row(row)[predictor]; });
    };
    if (coding.type == ColumnType::Number) {
        return {lineOfNumbers(coding.name, valuesOf(first), data.rows())};
    }

    std::vector<CaseLine> lines;
    for (std::size_t level = 0; level < coding.levels.size() && coding.levels.size() <= mostDescribedLevels; ++level) {
        CaseLine line = lineOfCounts({coding.name, coding.levels[level]}, valuesOf(first + level));
        if (line.level == missingLevel && !lines.empty()) {
            lines.front().missing = line.entries.front().count;
        } else {
            lines.push_back(std::move(line));
        }
    }
    return lines;
}

} // namespace

void findMediansAndSpreads(EncodedData& data) {
    // A few predictors at a time, so that the table is read in whole lines of the cache.
    constexpr std::size_t together = 8;
    forEachInParallel((data.predictors.size() + together - 1) / together, [&](std::size_t task) {
        const std::size_t first = task * together;
        const std::size_t count = std::min(together, data.predictors.size() - first);
        Eigen::ArrayXXd known(data.rows(), count);
        std::array<Eigen::Index, together> sizes{};
        for (std::size_t row = 0; row < data.rows(); ++row) {
            for (std::size_t own = 0; own < count; ++own) {
                const double value = known(sizes[own], static_cast<Eigen::Index>(own)) = data.row(row)[first + own];
                sizes[own] += static_cast<Eigen::Index>(!std::isnan(value));
            }
        }
        for (std::size_t own = 0; own < count; ++own) {
            ColumnCoding& coding = data.codings[data.columnOf[first + own]];
            if (auto values = known.col(static_cast<Eigen::Index>(own)).head(sizes[own]);
                coding.levels.empty() && sizes[own] > 0) {
                coding.spread = std::sqrt((values - values.mean()).square().mean());
                coding.median = quantileOf({values.data(), static_cast<std::size_t>(values.size())}, 0.5);
            }
        }
    });
}

std::vector<CaseLine> caseLinesOf(const EncodedData& data, const std::string& target) {
    std::vector<CaseLine> lines{lineOfCounts({}, valuesByLabel(data, [](std::size_t) { return 1.0; }))};
    if (!data.outcome.isClasses()) {
        lines.push_back(
            lineOfNumbers(target, valuesByLabel(data, [&](std::size_t row) { return data.y[row]; }), data.rows()));
    }

    std::vector<std::vector<CaseLine>> byColumn(std::min(data.codings.size(), mostDescribedColumns));
    forEachInParallel(byColumn.size(), [&](std::size_t column) {
        byColumn[column] = linesOfColumn(data, static_cast<std::uint32_t>(column));
    });
    for (std::vector<CaseLine>& own : byColumn) {
        append(lines, std::move(own));
    }
    return lines;
}

} // namespace ncv::inline learn
