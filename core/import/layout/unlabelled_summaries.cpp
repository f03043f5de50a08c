#include "core/import/layout/fold_rows.h"

#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/omission.h"
#include "core/import/layout/row_arithmetic.h"
#include "core/import/layout/sections.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/statistics.h"
#include "core/import/names/vocabulary.h"
#include "core/table/grid.h"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

namespace ncv::inline import {
namespace {

constexpr std::array meanOrSd{Statistic::Mean, Statistic::Sd};
constexpr std::array onlySd{Statistic::Sd};

using RowSpan = std::span<const std::size_t>;

bool hasFraction(const Grid& grid, std::size_t row) {
    return std::ranges::any_of(filledCells(grid, row), [](std::string_view cell) {
        return looksNumeric(cell) && cell.find_first_of(".,") != std::string_view::npos;
    });
}

bool areSetApart(const Frame& frame, RowSpan above, RowSpan last) {
    const Grid& grid = *frame.grid;
    if (const auto folds = columnAbout(frame, {Topic::Fold, Topic::Counter})) {
        return std::ranges::all_of(last, [&](std::size_t row) { return isMissing(grid.text(row, *folds)); });
    }
    const bool aboveHasNoGaps = above.back() - above.front() + 1 == above.size();
    if (aboveHasNoGaps && last.front() > above.back() + 1) {
        return true;
    }
    const bool areTwoFigures = last.size() == 2 && above.size() > 2 && grid.text(last[0], 0) != grid.text(last[1], 0);
    return areTwoFigures && checkRow(frame, last.back(), above, onlySd).holds();
}

/// How likely a fold would equal the mean of the others in every column, as they are rounded. 1 if it does not.
double chanceOfBeingMean(const Grid& grid, std::size_t row, RowSpan others) {
    double chance = 1;
    for (std::size_t column = 0; column < grid.width(row); ++column) {
        const auto own = PrintedNumber::read(grid.text(row, column));
        NumberSample sample;
        for (std::size_t index = 0; own && own->unit < 1 && index < others.size(); ++index) {
            if (const auto other = PrintedNumber::read(grid.text(others[index], column))) {
                sample.add(*other);
            }
        }
        if (sample.size() < 2) {
            continue;
        }
        if (!sample.isSummedUpBy(*own, Statistic::Mean)) {
            return 1;
        }
        const auto [least, most] = std::ranges::minmax(sample.values());
        chance *= std::min(1.0, (own->unit + 2 * sample.slack()) / (most - least));
    }
    return chance;
}

} // namespace

void dropMeanOfTheRest(Frame& frame) {
    constexpr double unlikely = 0.01;
    constexpr std::size_t mostRows = 1000; // Nobody sums up more by hand.
    const Grid& grid = *frame.grid;
    const std::size_t labels = columnAbout(frame, {Topic::Fold, Topic::Counter}).value_or(0);
    for (const bool isLast : {true, false}) {
        if (frame.rows.size() < 3 || frame.rows.size() > mostRows) {
            return;
        }
        const std::size_t row = isLast ? frame.rows.back() : frame.rows.front();
        const RowSpan others = RowSpan(frame.rows).subspan(isLast ? 0 : 1, frame.rows.size() - 1);
        const std::string label(grid.text(row, labels));
        // A score on few rows has few values, so among bare scores the mean is often one of them.
        const auto isAlike = [&](std::size_t other) { return grid.text(other, labels) == label; };
        const bool isBareFold =
            looksNumeric(label) && (!isLast || !frame.stated.empty() || std::ranges::any_of(others, isAlike));
        const double chance =
            isFoldLabel(label) || label.empty() || isBareFold ? 1 : chanceOfBeingMean(grid, row, others);
        if (chance < 1 && !looksNumeric(label) && isFoldLabel(grid.text(others.front(), labels)) &&
            isFoldLabel(grid.text(others.back(), labels))) {
            frame.dismissRow(row, OmissionReason::Summary, label);
            frame.doubtfulLabels.erase(label);
            std::erase(frame.rows, row);
        } else if (chance < unlikely) {
            frame.doubtfulLabels.insert(label);
            frame.likelySummaries.insert(label);
        }
    }
}

void dropUnlabelledSummaries(Frame& frame) {
    constexpr std::size_t leastFolds = 2;
    for (const std::size_t count : {2U, 1U}) {
        if (frame.rows.size() < count + leastFolds) {
            continue;
        }
        const RowSpan above = RowSpan(frame.rows).first(frame.rows.size() - count);
        const RowSpan last = RowSpan(frame.rows).last(count);
        const auto sumsUp = [&](std::size_t row) {
            return hasFraction(*frame.grid, row) && checkRow(frame, row, above, meanOrSd).holds();
        };
        if (!areSetApart(frame, above, last) || !std::ranges::all_of(last, sumsUp)) {
            continue;
        }

        frame.notes.push_back(Diagnostic::note(
            "unlabelled_summary",
            "From here on, the numbers are the mean or the SD of those above, and were not read as folds.", {},
            frame.grid->placeOfRow(last.front())));
        for (const std::size_t row : last) {
            frame.dismissRow(row, OmissionReason::Summary, "");
        }
        frame.rows.resize(above.size());
        return;
    }
}

} // namespace ncv::inline import
