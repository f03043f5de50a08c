#include "core/import/layout/reshaping.h"

#include "core/base/numbers.h"
#include "core/base/omission.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/common_diagnostics.h"
#include "core/import/names/vocabulary.h"
#include "core/table/findings.h"
#include "core/table/grid.h"
#include "core/table/number_cells.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv::inline import {
namespace {

/// The items of a cell, if it holds a list of numbers.
using CellItems = std::optional<std::vector<std::string_view>>;

/// A list under a name that does not say "score" counts only if it has fractions.
bool mayListScores(Topic topic, std::string_view firstCell) {
    if (topic == Topic::Score) {
        return true;
    }
    const bool isNeutralName = topic == Topic::Unknown || topic == Topic::Index || topic == Topic::Fold;
    return isNeutralName && contains(firstCell, '.');
}

/// The first column whose cells are lists of scores. None if the frame already has a row for each fold.
std::optional<std::size_t> scoreListColumn(const Frame& frame) {
    if (frame.rows.empty()) {
        return std::nullopt;
    }

    std::optional<std::size_t> found;
    for (std::size_t column = 0; column < frame.names.size(); ++column) {
        const Topic topic = understand(frame.names[column]).topic;
        const std::string_view firstCell = frame.text(0, column);
        const bool isList = bracketedNumbers(firstCell).has_value();
        if (topic == Topic::Fold && !isList) {
            return std::nullopt;
        }
        if (!found && isList && mayListScores(topic, firstCell)) {
            found = column;
        }
    }
    return found;
}

/// Adds a row to `grid` for each score that `row` lists. Other lists of the same length are spread over these rows
/// too, and the remaining cells are repeated.
void addExpandedRows(Grid& grid, Frame& frame, std::size_t row, std::size_t scoreColumn) {
    if (contains(frame.text(row, scoreColumn), "...")) {
        throw Refusal(rowsCutAt(frame.place(row, scoreColumn)));
    }

    const std::vector<CellItems> lists = transformed(
        indices(frame.names.size()), [&](std::size_t column) { return bracketedNumbers(frame.text(row, column)); });
    const std::size_t folds = lists[scoreColumn] ? lists[scoreColumn]->size() : 1;

    for (std::size_t fold = 0; fold < folds; ++fold) {
        grid.startRow();
        for (std::size_t column = 0; column < frame.names.size(); ++column) {
            const CellItems& items = lists[column];
            std::string_view text = frame.text(row, column);
            if (items && items->size() == folds) {
                text = (*items)[fold];
            } else if (!items && column != scoreColumn && looksNumeric(text) && contains(text, '.')) {
                // A single fraction beside a list of scores is their summary, not the score of each fold.
                if (fold == 0) {
                    const OmissionReason reason =
                        namesDuration(frame.names[column]) ? OmissionReason::Duration : OmissionReason::Summary;
                    frame.dismissals.push_back(
                        {reason, frame.label(column), {std::string(text), frame.origin(row, column)}});
                }
                text = {};
            }
            grid.add(text, frame.origin(row, column));
        }
        grid.add(cat(fold + 1), frame.originOfRow(row));
    }
}

} // namespace

Frame withListsExpanded(Frame frame) {
    const auto scoreColumn = scoreListColumn(frame);
    if (!scoreColumn) {
        return frame;
    }

    Grid grid;
    for (std::size_t row = 0; row < frame.rows.size(); ++row) {
        addExpandedRows(grid, frame, row, *scoreColumn);
    }

    std::vector<std::string> names = frame.names;
    if (understand(names[*scoreColumn]).topic != Topic::Score) {
        names[*scoreColumn] = "score";
    }
    names.emplace_back("fold");
    return rebuilt(frame, std::move(grid), std::move(names));
}

Frame withoutSpreads(const Frame& frame) {
    Grid grid;
    std::vector<Dismissal> spreads;
    for (std::size_t row = 0; row < frame.rows.size(); ++row) {
        grid.startRow();
        for (std::size_t column = 0; column < frame.names.size(); ++column) {
            const Origin origin = frame.origin(row, column);
            if (const auto parts = splitOffSpread(frame.text(row, column))) {
                grid.add(parts->mean, origin);
                spreads.push_back(
                    {OmissionReason::Spread, "what follows each mean", {std::string(parts->rest), origin}});
            } else {
                grid.add(frame.text(row, column), origin);
            }
        }
    }
    if (spreads.empty()) {
        return frame;
    }
    Frame result = rebuilt(frame, std::move(grid), frame.names);
    append(result.dismissals, std::move(spreads));
    return result;
}

} // namespace ncv::inline import
