#include "core/import/layout/reshaping.h"

#include "core/base/codes.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/common_diagnostics.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/study/reading.h"
#include "core/table/grid.h"
#include "core/table/number_lists.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv {
namespace {

/// A column that holds one fold: "Fold 1", or "fold1_auc", whose rest is "auc".
struct FoldColumn {
    std::size_t column = 0;
    std::string fold;
    std::string rest;
};

std::vector<FoldColumn> namedFoldColumns(const Frame& frame) {
    std::vector<FoldColumn> found;
    for (std::size_t column = 0; column < frame.names.size(); ++column) {
        const std::string& name = frame.names[column];
        if (isFoldLabel(name)) {
            found.push_back({column, name, ""});
        } else if (const auto mention = foldMentionedIn(name); mention && understand(name).topic != Topic::SearchOnly) {
            found.push_back(
                {column, mention->repeat.empty() ? mention->fold : cat("Fold", mention->fold, ".Rep", mention->repeat),
                 mention->rest});
        }
    }
    return found;
}

/// Without fold names to go by, every column but the leading text and the summaries is a fold.
std::vector<FoldColumn> foldColumns(const Frame& frame) {
    std::vector<FoldColumn> found = namedFoldColumns(frame);
    if (found.size() >= 2) {
        return found;
    }
    found.clear();
    for (std::size_t column = 0; column < frame.names.size(); ++column) {
        const bool isLabel =
            found.empty() && contentOf(frame, column).numbers == 0 && contentOf(frame, column).texts > 0;
        if (!isLabel && !isSummaryLabel(frame.names[column])) {
            found.push_back({column, frame.names[column].empty() ? cat(found.size() + 1) : frame.names[column], ""});
        }
    }
    return found;
}

bool rowsAreScores(const Frame& frame) {
    const auto isScore = [&](std::size_t row) { return understand(frame.text(row, 0)).topic == Topic::Score; };
    const bool headerHasScore =
        std::ranges::any_of(frame.names.begin() + 1, frame.names.end(),
                            [](const std::string& name) { return understand(name).topic == Topic::Score; });
    return !headerHasScore && isScore(0) && isScore(frame.rows.size() - 1);
}

std::vector<std::string> rowNames(const Frame& frame, const std::vector<FoldColumn>& folds) {
    std::vector<std::string> names(frame.rows.size());
    for (std::size_t column = 0; column < folds.front().column; ++column) {
        const Topic topic = understand(frame.names[column]).topic;
        if (contentOf(frame, column).isNumeric() || topic == Topic::Params || topic == Topic::Other) {
            continue;
        }
        std::string_view above;
        for (std::size_t row = 0; row < names.size(); ++row) {
            above = frame.text(row, column).empty() ? above : frame.text(row, column);
            names[row] += cat(names[row].empty() ? "" : std::string(1, levelSeparator), above);
        }
    }
    return names;
}

std::optional<std::size_t> listColumn(const Frame& frame) {
    std::optional<std::size_t> found;
    for (std::size_t column = 0; column < frame.names.size() && !frame.rows.empty(); ++column) {
        const ColumnName name = understand(frame.names[column]);
        const bool isList = bracketedNumbers(frame.text(0, column)).has_value();
        if (name.topic == Topic::Fold && !isList) {
            return std::nullopt;
        }
        const bool mayBeScores =
            name.topic == Topic::Score || (name.topic <= Topic::Fold && contains(frame.text(0, column), '.'));
        if (isList && mayBeScores && !found) {
            found = column;
        }
    }
    return found;
}

} // namespace

Orientation guessOrientation(const Frame& frame) {
    if (frame.rows.empty() || frame.names.size() < 2) {
        return Orientation::FoldsDown;
    }
    const std::vector<FoldColumn> named = namedFoldColumns(frame);
    const bool bareNumbers =
        std::ranges::all_of(named, [](const FoldColumn& fold) { return isDigit(fold.fold.front()); });
    const bool namedRows = contentOf(frame, 0).numbers == 0 && !isFoldLabel(frame.text(0, 0));
    bool across = false;
    if (!frame.hasHeader) {
        across = frame.names.size() > (namedRows ? 2U : 1U) && (namedRows || frame.rows.size() == 1);
    } else if (named.size() >= 2) {
        // pandas numbers unnamed columns, whatever they hold.
        across = !bareNumbers || namedRows || frame.rows.size() == 1;
    } else {
        across = namedRows && frame.names.size() > 3 && rowsAreScores(frame) &&
                 understand(frame.names[0]).topic != Topic::MetricName;
    }
    return across ? Orientation::FoldsAcross : Orientation::FoldsDown;
}

Frame transposed(const Frame& frame) {
    const std::vector<FoldColumn> folds = foldColumns(frame);
    if (folds.empty()) {
        throw Refusal("no_scores", "No column holds a fold's scores.", {"Read the table with its folds running down."});
    }
    if (frame.rows.size() > 4 * limits::models * limits::metrics) {
        throw Refusal(
            codes::pastLimit,
            cat("With folds across, each row is a model or a metric, and the limit is ", limits::models, " of each."),
            {"Leave some rows out, or read the table with its folds running down."});
    }
    std::vector<std::string> rests;
    std::vector<std::string> labels;
    std::map<std::pair<std::string, std::string>, std::size_t> columnOf;
    std::map<std::string, std::size_t> seen;
    for (const FoldColumn& fold : folds) {
        if (std::ranges::find(rests, fold.rest) == rests.end()) {
            rests.push_back(fold.rest);
        }
        if (seen[fold.fold]++ == 0) {
            labels.push_back(fold.fold);
        }
        if (!columnOf.try_emplace({fold.fold, fold.rest}, fold.column).second) {
            throw Refusal(codes::repeatedFold,
                          cat("The column ", inQuotes(frame.names[fold.column]), " is given twice."),
                          {"Give each fold a name of its own."}, frame.placeOfColumn(fold.column));
        }
    }
    std::vector<std::string> names{"fold"};
    for (const std::string& name : rowNames(frame, folds)) {
        for (const std::string& rest : rests) {
            names.push_back(name.empty() || rest.empty() ? name + rest : cat(name, levelSeparator, rest));
        }
    }
    Grid grid;
    for (const std::string& label : labels) {
        grid.startRow();
        grid.add(label, {frame.grid->origin(frame.rows.front(), 0).line, 0});
        for (std::size_t row = 0; row < frame.rows.size(); ++row) {
            for (const std::string& rest : rests) {
                const auto found = columnOf.find({label, rest});
                const std::size_t column = found == columnOf.end() ? folds.front().column : found->second;
                grid.add(found == columnOf.end() ? "" : frame.text(row, column),
                         frame.grid->origin(frame.rows[row], frame.columns[column]));
            }
        }
    }
    Frame result = rebuilt(frame, std::move(grid), std::move(names));
    for (std::size_t column = 0; column < frame.names.size(); ++column) {
        if (isSummaryLabel(frame.names[column])) {
            result.skipped.push_back({frame.placeOfColumn(column), frame.names[column], OmissionReason::Summary});
        }
    }
    return result;
}

Frame withListsExpanded(Frame frame) {
    const auto scores = listColumn(frame);
    if (!scores) {
        return frame;
    }
    Grid grid;
    for (std::size_t row = 0; row < frame.rows.size(); ++row) {
        std::vector<std::optional<std::vector<std::string_view>>> lists;
        for (std::size_t column = 0; column < frame.names.size(); ++column) {
            lists.push_back(bracketedNumbers(frame.text(row, column)));
        }
        if (contains(frame.text(row, *scores), "...")) {
            throw Refusal(rowsCutAt(frame.place(row, *scores)));
        }
        const std::size_t count = lists[*scores] ? lists[*scores]->size() : 1;
        for (std::size_t item = 0; item < count; ++item) {
            grid.startRow();
            for (std::size_t column = 0; column < frame.names.size(); ++column) {
                const bool spreads = lists[column] && lists[column]->size() == count;
                // A single number beside a list of scores sums them up, so it must not pose as each fold's own.
                const bool sumsUp = !lists[column] && column != *scores && looksNumeric(frame.text(row, column)) &&
                                    contains(frame.text(row, column), '.');
                const std::string_view whole = sumsUp ? std::string_view() : frame.text(row, column);
                grid.add(spreads ? (*lists[column])[item] : whole,
                         frame.grid->origin(frame.rows[row], frame.columns[column]));
            }
            grid.add(cat(item + 1), {frame.grid->origin(frame.rows[row], 0).line, 0});
        }
    }
    std::vector<std::string> names = frame.names;
    names[*scores] = understand(names[*scores]).topic == Topic::Score ? names[*scores] : "score";
    names.emplace_back("fold");
    return rebuilt(frame, std::move(grid), std::move(names));
}

} // namespace ncv
