#include "core/import/layout/reshaping.h"

#include "core/base/codes.h"
#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/omission.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/common_diagnostics.h"
#include "core/import/names/data_set_words.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/statistics.h"
#include "core/import/names/vocabulary.h"
#include "core/study/fold_labels.h"
#include "core/table/findings.h"
#include "core/table/grid.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

namespace ncv::inline import {
namespace {

/// A column that holds one fold.
struct FoldColumn {
    std::size_t column = 0;
    std::string fold;
    std::string quantity; ///< The rest of the name: "auc" for "fold1_auc", and empty for "Fold 1".
};

/// The fold columns as a table of folds by quantities, each in the order of its first column.
struct FoldColumnIndex {
    std::vector<std::string> folds;
    std::vector<std::string> quantities;
    std::map<std::pair<std::string, std::string>, std::size_t> columns; ///< By fold and quantity.
};

std::string labelOfMention(const FoldMention& mention) {
    return mention.repeat.empty() ? mention.fold : cat("Fold", mention.fold, ".Rep", mention.repeat);
}

/// "Flod 4" after "Fold 3": a word that we do not know, and the next fold's number.
bool continuesNumbering(const std::string& previous, const std::string& name) {
    const auto last = labelNumber(previous);
    const std::size_t firstDigit = name.find_first_of("0123456789");
    if (!last || firstDigit == std::string::npos || understand(name).topic != Topic::Unknown) {
        return false;
    }
    return labelNumber(name.substr(firstDigit)) == *last + 1;
}

std::vector<FoldColumn> namedFoldColumns(const Frame& frame) {
    // "cv3" may be three-fold cross-validation, but not beside "cv1".
    const bool cvCountsFolds =
        std::ranges::any_of(frame.names, [](const std::string& name) { return hasAnyWord(name, "cv1"); });
    std::vector<FoldColumn> found;
    for (std::size_t column = 0; column < frame.names.size(); ++column) {
        const std::string& name = frame.names[column];
        if (isFoldLabel(name)) {
            found.push_back({.column = column, .fold = name});
            continue;
        }

        if (found.size() > 1 && found.back().column + 1 == column &&
            continuesNumbering(frame.names[column - 1], name)) {
            found.push_back({.column = column, .fold = cat(*labelNumber(frame.names[column - 1]) + 1)});
            continue;
        }
        const auto mention =
            foldMentionedIn(cvCountsFolds ? replaceAll(replaceAll(name, "cv", "fold"), "CV", "fold") : name);
        if (mention && understand(name).topic != Topic::SearchOnly) {
            found.push_back({.column = column, .fold = labelOfMention(*mention), .quantity = mention->rest});
        }
    }
    return found;
}

/// Without fold names to go by, every column but the leading text and the summaries is a fold.
std::vector<FoldColumn> foldColumns(const Frame& frame) {
    if (std::vector<FoldColumn> named = namedFoldColumns(frame); named.size() >= 2) {
        return named;
    }

    std::vector<FoldColumn> found;
    for (std::size_t column = 0; column < frame.names.size(); ++column) {
        const std::string& name = frame.names[column];
        const bool isLeadingText = found.empty() && contentOf(frame, column).isText();
        const Topic topic = understand(name).topic;
        const bool isNoFold =
            topic == Topic::SearchOnly || topic == Topic::Other || topic == Topic::Size || topic == Topic::Params;
        if (isLeadingText || isSummaryLabel(name) || isNoFold) {
            continue;
        }
        std::string fold = name.empty() ? cat(found.size() + 1) : name;
        found.push_back({.column = column, .fold = std::move(fold)});
    }
    return found;
}

/// Whether the first column names scores, such as "accuracy", and the header names none.
bool rowsAreScores(const Frame& frame) {
    const auto namesScore = [](std::string_view name) { return understand(name).topic == Topic::Score; };
    if (std::ranges::any_of(frame.names.begin() + 1, frame.names.end(), namesScore)) {
        return false;
    }
    // "Adult (AUC)" and "Bank (AUC)" are data sets.
    if (understand(frame.names[0]).topic == Topic::DataSet || nameDataSets(textsOf(frame, 0))) {
        return false;
    }
    return namesScore(frame.text(0, 0)) && namesScore(frame.text(frame.rows.size() - 1, 0));
}

bool foldsRunAcross(const Frame& frame) {
    const std::size_t width = frame.names.size();
    const bool hasOneRow = frame.rows.size() == 1;
    const bool rowsAreNamed = contentOf(frame, 0).numbers == 0 && !isFoldLabel(frame.text(0, 0));

    if (!frame.hasHeader) {
        // A name with a single number beside it is a fold and its score.
        return rowsAreNamed ? width > 2 : hasOneRow;
    }

    const std::vector<FoldColumn> named = namedFoldColumns(frame);
    if (named.size() >= 2) {
        // Numbers alone prove nothing: pandas numbers unnamed columns, whatever they hold.
        const bool areBareNumbers =
            std::ranges::all_of(named, [](const FoldColumn& fold) { return isDigit(fold.fold.front()); });
        return !areBareNumbers || rowsAreNamed || hasOneRow;
    }

    constexpr std::size_t leastUnnamedFolds = 3;
    const bool isWideEnough = width >= 1 + leastUnnamedFolds;
    return rowsAreNamed && isWideEnough && rowsAreScores(frame) &&
           understand(frame.names[0]).topic != Topic::MetricName;
}

/// Refuses a fold that has two columns for one quantity.
FoldColumnIndex indexOfFoldColumns(const Frame& frame, const std::vector<FoldColumn>& folds) {
    FoldColumnIndex index;
    std::set<std::string> seenFolds;
    for (const FoldColumn& fold : folds) {
        appendOnce(index.quantities, fold.quantity);
        if (seenFolds.insert(fold.fold).second) {
            index.folds.push_back(fold.fold);
        }

        const bool isNew = index.columns.try_emplace({fold.fold, fold.quantity}, fold.column).second;
        if (!isNew) {
            throw Refusal(codes::repeatedFold,
                          cat("The column ", inQuotes(frame.names[fold.column]), " is given twice."),
                          {"Give each fold a name of its own."}, frame.placeOfColumn(fold.column));
        }
    }
    return index;
}

/// The column left of the folds that names several data sets.
std::optional<std::size_t> dataSetColumnOf(const Frame& frame, std::size_t firstFoldColumn,
                                           const ReadOptions& options) {
    for (std::size_t column = 0; column < firstFoldColumn; ++column) {
        const bool varies = frame.text(0, column) != frame.text(frame.rows.size() - 1, column);
        const auto choice = std::ranges::find(options.columns, frame.names[column], &ColumnChoice::column);
        if (choice != options.columns.end() ? choice->role == Role::DataSet
                                            : understand(frame.names[column]).topic == Topic::DataSet &&
                                                  contentOf(frame, column).isText() && varies) {
            return column;
        }
    }
    return std::nullopt;
}

/// A name for each row, made of its cells in these columns. A blank cell repeats the one above.
std::vector<std::string> rowNames(const Frame& frame, const std::vector<std::size_t>& columns) {
    std::vector<std::string> names(frame.rows.size());
    for (const std::size_t column : columns) {
        std::string_view level;
        for (std::size_t row = 0; row < names.size(); ++row) {
            if (!frame.text(row, column).empty()) {
                level = frame.text(row, column);
            }
            if (!names[row].empty()) {
                names[row] += levelSeparator;
            }
            names[row] += level;
        }
    }
    return names;
}

/// The old rows, as they become columns. Rows of one name share a column if they are of different data sets.
struct TurnedRows {
    std::vector<std::string> names;
    std::string dataSetHeader;
    std::vector<std::string> dataSets;                               ///< One, without a name, if the table names none.
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> rows; ///< By data set and name.
};

TurnedRows turnedRows(const Frame& frame, std::size_t firstFoldColumn, const ReadOptions& options) {
    const std::optional<std::size_t> dataSetColumn = dataSetColumnOf(frame, firstFoldColumn, options);
    std::vector<std::size_t> naming;
    for (std::size_t column = 0; column < firstFoldColumn; ++column) {
        const Topic topic = understand(frame.names[column]).topic;
        if (column != dataSetColumn && !contentOf(frame, column).isNumeric() && topic != Topic::Params &&
            topic != Topic::Other) {
            naming.push_back(column);
        }
    }
    const std::vector<std::string> names = rowNames(frame, naming);
    const std::vector<std::string> dataSets =
        rowNames(frame, dataSetColumn ? std::vector{*dataSetColumn} : std::vector<std::size_t>());

    TurnedRows turned{.dataSetHeader = dataSetColumn ? frame.names[*dataSetColumn] : ""};
    for (std::size_t row = 0; row < names.size(); ++row) {
        const std::size_t dataSet = appendOnce(turned.dataSets, dataSets[row]);
        std::size_t name = dataSetColumn ? 0 : turned.names.size();
        while (name < turned.names.size() &&
               (turned.names[name] != names[row] || turned.rows.contains({dataSet, name}))) {
            ++name;
        }
        if (name == turned.names.size()) {
            turned.names.push_back(names[row]);
        }
        turned.rows[{dataSet, name}] = row;
    }
    return turned;
}

/// "dataset" if there are several, "fold", and then a name for each old row and each quantity.
std::vector<std::string> transposedNames(const TurnedRows& turned, const FoldColumnIndex& index) {
    std::vector<std::string> names(turned.dataSets.size() > 1 ? 1 : 0, turned.dataSetHeader);
    names.emplace_back("fold");
    for (const std::string& rowName : turned.names) {
        for (const std::string& quantity : index.quantities) {
            names.push_back(rowName.empty() || quantity.empty() ? rowName + quantity
                                                                : cat(rowName, levelSeparator, quantity));
        }
    }
    return names;
}

/// Adds a cell for each quantity of that fold and old row. They are empty if there is no such row.
void addCellsOfFold(Grid& grid, const Frame& frame, const FoldColumnIndex& index, const std::string& fold,
                    std::optional<std::size_t> row) {
    for (const std::string& quantity : index.quantities) {
        const auto found = index.columns.find({fold, quantity});
        if (row && found != index.columns.end()) {
            frame.copyCell(grid, *row, found->second);
        } else {
            grid.add("", frame.origin(row.value_or(0), index.columns.begin()->second));
        }
    }
}

/// A row for each data set and fold, with its cells in the order of transposedNames().
Grid transposedCells(const Frame& frame, const TurnedRows& turned, const FoldColumnIndex& index) {
    Grid grid;
    for (std::size_t dataSet = 0; dataSet < turned.dataSets.size(); ++dataSet) {
        for (const std::string& fold : index.folds) {
            grid.startRow();
            if (turned.dataSets.size() > 1) {
                grid.add(turned.dataSets[dataSet], frame.originOfRow(0));
            }
            grid.add(fold, frame.originOfRow(0));
            for (std::size_t name = 0; name < turned.names.size(); ++name) {
                const auto row = turned.rows.find({dataSet, name});
                addCellsOfFold(grid, frame, index, fold,
                               row == turned.rows.end() ? std::nullopt : std::optional(row->second));
            }
        }
    }
    return grid;
}

/// Why a column beside the folds' holds no fold. Absent if its name tells nothing: then the audit judges its numbers.
std::optional<OmissionReason> whyNoFold(const std::string& name) {
    const Topic topic = understand(name).topic;
    if (isSummaryLabel(name) || topic == Topic::Spread) {
        return OmissionReason::Summary;
    }
    if (topic == Topic::Unknown || topic == Topic::Index) {
        return std::nullopt;
    }
    if (topic == Topic::Score) {
        return OmissionReason::Unpaired;
    }
    return namesDuration(name) ? OmissionReason::Duration : OmissionReason::NotAScore;
}

/// A note if the column is called the mean or the SD, and is not that of some row's folds.
std::optional<Diagnostic> disagreementIn(const Frame& frame, std::size_t column, const std::vector<FoldColumn>& folds) {
    const Statistic statistic = statisticsNamed(frame.names[column]).front();
    const bool hasOneQuantity =
        std::ranges::count(folds, folds.front().quantity, &FoldColumn::quantity) == std::ssize(folds);
    if (!hasOneQuantity || !namesExactFigure(frame.names[column])) {
        return std::nullopt;
    }
    for (std::size_t row = 0; row < frame.rows.size(); ++row) {
        NumberSample sample;
        for (const FoldColumn& fold : folds) {
            if (const auto score = PrintedNumber::read(frame.text(row, fold.column))) {
                sample.add(*score);
            }
        }
        const auto shown = PrintedNumber::read(frame.text(row, column));
        if (shown && sample.size() > 1 && !sample.isSummedUpBy(*shown, statistic)) {
            return summaryDisagrees(statistic, frame.text(row, column), sample.figures(statistic).front(),
                                    frame.place(row, column));
        }
    }
    return std::nullopt;
}

void dismissOtherColumns(Frame& result, const Frame& frame, const std::vector<FoldColumn>& folds) {
    const std::set<std::size_t> ofFolds = setOf(folds, &FoldColumn::column);
    for (std::size_t column = 0; column < frame.names.size(); ++column) {
        const bool namesRows = column < folds.front().column && !contentOf(frame, column).isNumeric();
        const auto reason = ofFolds.contains(column) || namesRows ? std::nullopt : whyNoFold(frame.names[column]);
        for (std::size_t row = 0; row < frame.rows.size(); ++row) {
            const Excerpt cell{std::string(frame.text(row, column)), frame.origin(row, column)};
            if (reason) {
                result.dismissals.push_back({*reason, frame.label(column), cell});
            } else if (namesRows) {
                result.headerCells.push_back(cell);
            }
        }
        appendIfAny(result.notes, reason ? disagreementIn(frame, column, folds) : std::nullopt);
    }
}

} // namespace

Orientation guessOrientation(const Frame& frame) {
    if (frame.rows.empty() || frame.names.size() < 2) {
        return Orientation::FoldsDown;
    }
    return foldsRunAcross(frame) ? Orientation::FoldsAcross : Orientation::FoldsDown;
}

Frame transposed(const Frame& frame, const ReadOptions& options) {
    const std::vector<FoldColumn> folds = foldColumns(frame);
    if (folds.empty()) {
        throw Refusal(codes::noScores, "No column holds a fold's scores.",
                      {"Read the table with its folds running down."});
    }
    constexpr std::size_t rowsPerSeries = 4; // Training, inner and outer scores, and one to spare.
    if (frame.rows.size() > rowsPerSeries * limits::models * limits::metrics) {
        throw Refusal(
            codes::pastLimit,
            cat("With folds across, each row is a model or a metric, and the limit is ", limits::models, " of each."),
            {"Leave some rows out, or read the table with its folds running down."});
    }

    const FoldColumnIndex index = indexOfFoldColumns(frame, folds);
    const TurnedRows turned = turnedRows(frame, folds.front().column, options);
    Frame result = rebuilt(frame, transposedCells(frame, turned, index), transposedNames(turned, index));

    dismissOtherColumns(result, frame, folds);
    return result;
}

} // namespace ncv::inline import
