#include "core/import/choose/choose_table.h"

#include "core/base/codes.h"
#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/import/data_sets/means_table.h"
#include "core/import/layout/fold_rows.h"
#include "core/import/layout/reshaping.h"
#include "core/import/names/announcements.h"
#include "core/import/names/data_set_words.h"
#include "core/import/proposals.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>

namespace ncv::inline import {
namespace {

// Points for looking like the table that the user means. Having several rows outweighs all the rest.
constexpr int pointsForHeaderOnly = 1;
constexpr int pointsForSeveralRows = 4;
constexpr int pointsForNamedFolds = 2;
constexpr int pointsForNamedScores = 1;
constexpr int pointsForHeader = 1;
/// With fewer, another table that could not be read is more likely the one meant.
constexpr int convincingPoints = pointsForSeveralRows + pointsForNamedFolds;

int pointsOf(const Interpretation& table) {
    const Mapping& mapping = table.mapping;
    const bool hasSeveralRows = table.frame.rows.size() > 1;
    const bool hasHeader = table.frame.hasHeader;
    const bool isUsable = !mapping.obstacle && mapping.columnWith(Role::Outer) && !table.frame.grid->info.isHidden;
    if (!isUsable) {
        return hasSeveralRows && hasHeader ? pointsForHeaderOnly : 0;
    }

    const bool namesFolds = hasHeader && (mapping.foldsAreNamed || mapping.holdsMeans);
    return (hasSeveralRows ? pointsForSeveralRows : 0) + (hasHeader ? pointsForHeader : 0) +
           (namesFolds ? pointsForNamedFolds : 0) + (mapping.scoresAreNamed ? pointsForNamedScores : 0);
}

Interpretation interpretTable(const std::vector<Frame>& frames, std::size_t table, const ReadOptions& options) {
    Frame frame = frames[table];
    settleDoubtfulRows(frame, options);
    keepOneEpochOfEachFold(frame, options);
    Orientation orientation = Orientation::FoldsDown;
    // A reader that states roles has a row for each fold already.
    if (frame.stated.empty()) {
        frame = withListsExpanded(std::move(frame));
        orientation = options.orientation.value_or(guessOrientation(frame));
        if (orientation == Orientation::FoldsAcross && !frame.rows.empty()) {
            frame = transposed(frame, options);
        }
        frame = withDataSetsDown(std::move(frame));
    }
    if (auto means = orientation == Orientation::FoldsDown ? readAsMeans(frame, options) : std::nullopt) {
        return {table, orientation, std::move(means->frame), std::move(means->mapping)};
    }
    Mapping mapping = guessMapping(frame, options);
    return {table, orientation, std::move(frame), std::move(mapping)};
}

std::size_t tableNamed(const std::vector<Frame>& frames, const std::string& wanted) {
    const std::vector<std::string> names = tableNames(frames);
    if (const std::optional<std::size_t> table = indexOf(names, caseFolded(wanted), caseFolded)) {
        return *table;
    }
    constexpr std::size_t mostListed = 20;
    throw Refusal(codes::unknownName, cat("There is no sheet or table ", inQuotes(wanted), " with numbers in it."),
                  {cat("Choose among ", listInWords(transformed(names, inQuotes), mostListed), ".")});
}

Diagnostic whichTableQuestion(const std::vector<Frame>& frames, const std::vector<Interpretation>& candidates) {
    constexpr std::size_t mostChoices = 4;
    const std::vector<std::string> names = tableNames(frames);
    std::vector<Choice> choices;
    for (const Interpretation& candidate : firstItems(candidates, mostChoices)) {
        std::string label = cat("Read ", inQuotes(names[candidate.table]));
        if (const std::string title = nameInHeading(candidate.frame.title); !title.empty()) {
            label += cat(", under ", inQuotes(title));
        }
        choices.push_back({Setting::Sheet, names[candidate.table], std::move(label)});
    }
    choices.push_back({Setting::Sheet, std::string(everySheet), "Read them all"});
    choices.push_back(choiceOf(FilesAre::DataSets, "Each is a data set"));
    return Diagnostic::question("several_tables",
                                cat("Both ", inQuotes(choices[0].value), " and ", inQuotes(choices[1].value),
                                    " hold fold scores. Which table is meant?"),
                                {.choices = choices});
}

/// The indices of the tables on the sheet of this name.
std::vector<std::size_t> tablesOnSheet(const std::vector<Frame>& frames, const std::string& sheet) {
    return filtered(indices(frames.size()),
                    [&](std::size_t table) { return caseFolded(frames[table].grid->info.name) == caseFolded(sheet); });
}

/// Those of the `tables` that have the most points, in their order. Throws the refusal of the first that cannot be
/// interpreted, unless another is convincing.
std::vector<Interpretation> bestTables(const std::vector<Frame>& frames, const std::vector<std::size_t>& tables,
                                       const ReadOptions& options) {
    std::vector<Interpretation> candidates;
    std::optional<Diagnostic> firstRefusal;
    for (const std::size_t table : tables) {
        if (auto candidate = attempt([&] { return interpretTable(frames, table, options); })) {
            candidates.push_back(std::move(*candidate));
        } else if (!firstRefusal) {
            firstRefusal = candidate.error();
        }
    }

    std::ranges::stable_sort(candidates, std::greater(), pointsOf);
    if (candidates.empty() || (firstRefusal && pointsOf(candidates.front()) < convincingPoints)) {
        throw Refusal(*firstRefusal);
    }

    const int best = pointsOf(candidates.front());
    std::erase_if(candidates, [&](const Interpretation& table) { return pointsOf(table) < best; });
    return candidates;
}

} // namespace

std::vector<Interpretation> chooseTables(const std::vector<Frame>& frames, const ReadOptions& options) {
    std::vector<std::size_t> tables = transformed(indices(frames.size()));
    if (options.sheet) {
        std::vector<std::size_t> onSheet = tablesOnSheet(frames, *options.sheet);
        if (onSheet.size() > 1) {
            tables = std::move(onSheet);
        } else if (options.sheet != everySheet) {
            return {interpretTable(frames, tableNamed(frames, *options.sheet), options)};
        }
    }

    std::vector<Interpretation> candidates = bestTables(frames, tables, options);
    const std::vector<std::string> sheets =
        transformed(candidates, [&](const Interpretation& candidate) { return candidate.frame.grid->info.name; });
    if (options.readsEverySheet() || nameDataSets(sheets)) {
        return candidates;
    }

    if (candidates.size() > 1 && pointsOf(candidates.front()) > pointsForHeaderOnly) {
        candidates.front().mapping.questions.push_back(whichTableQuestion(frames, candidates));
    }
    candidates.resize(1);
    return candidates;
}

} // namespace ncv::inline import
