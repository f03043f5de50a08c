#include "core/import/layout/unlabelled_summaries.h"

#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/omission.h"
#include "core/import/layout/row_arithmetic.h"
#include "core/import/layout/row_kinds.h"
#include "core/import/names/statistics.h"
#include "core/import/names/vocabulary.h"
#include "core/table/grid.h"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

namespace ncv {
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

} // namespace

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

} // namespace ncv
