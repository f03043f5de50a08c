#include "core/import/layout/row_arithmetic.h"

#include "core/base/ranges.h"
#include "core/table/grid.h"

#include <algorithm>

namespace ncv::inline import {
namespace {

/// So many columns tell as much as all.
constexpr std::size_t mostChecked = 20;

std::vector<std::size_t> columnsToCheck(const Grid& grid, std::size_t row) {
    std::vector<std::size_t> fractions;
    std::vector<std::size_t> wholeNumbers;
    for (std::size_t column = 0; column < grid.width(row) && fractions.size() < mostChecked; ++column) {
        if (const auto number = PrintedNumber::read(grid.text(row, column))) {
            (number->unit < 1 ? fractions : wholeNumbers).push_back(column);
        }
    }
    return fractions.empty() ? wholeNumbers : fractions;
}

NumberSample columnSample(const Frame& frame, std::span<const std::size_t> rows, std::size_t column) {
    const Grid& grid = *frame.grid;
    const auto sizes = columnAbout(frame, {Topic::Size});
    NumberSample sample;
    for (const std::size_t row : rows) {
        const auto size = sizes ? PrintedNumber::read(grid.text(row, *sizes)) : std::nullopt;
        if (const auto number = PrintedNumber::read(grid.text(row, column))) {
            sample.add(*number, size ? size->value : 1);
        }
    }
    return sample;
}

} // namespace

RowCheck checkRow(const Frame& frame, std::size_t row, std::span<const std::size_t> others,
                  std::span<const Statistic> statistics) {
    RowCheck check;
    for (const std::size_t column : columnsToCheck(*frame.grid, row)) {
        const PrintedNumber shown = *PrintedNumber::read(frame.grid->text(row, column));
        const NumberSample sample = columnSample(frame, others, column);
        const std::vector<double> figures = sample.figures(statistics.front());
        if (std::ranges::any_of(statistics,
                                [&](Statistic statistic) { return sample.isSummedUpBy(shown, statistic); })) {
            ++check.agreeing;
        } else if (!figures.empty()) {
            check.disagreeing.push_back({column, figures.front()});
        }
    }
    return check;
}

std::optional<std::size_t> columnAbout(const Frame& frame, std::initializer_list<Topic> topics) {
    for (const Topic topic : topics) {
        if (const auto column =
                indexOf(frame.names, topic, [](const std::string& name) { return understand(name).topic; })) {
            return column;
        }
    }
    return std::nullopt;
}

} // namespace ncv::inline import
