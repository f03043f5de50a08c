#pragma once

#include "core/base/diagnostic.h"
#include "core/base/keywords.h"
#include "core/base/numbers.h"
#include "core/base/omission.h"
#include "core/study/metrics/metric.h"

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline import {

/// What a column holds. `Metric` and `Part` are for long tables, whose cells say "auc" or "train".
enum class Role {
    Ignore,
    Model,
    Metric,
    Repeat,
    Fold,
    Size,
    Train,
    Inner,
    Outer,
    Params,
    DataSet,
    Part,
    Truth,
    Predicted,
    Probability,
    Row,
    Group,
    Subgroup,
    Event
};
enum class Orientation { FoldsDown, FoldsAcross };
enum class UnknownColumns { Models, Metrics, DataSets };
/// What tells several files or sheets apart.
enum class FilesAre { Models, DataSets };
enum class RowRole { Scores, Summary };
/// What to do with numbers that look like scores, but have no place among them.
enum class Unexplained { Ask, Ignore };
enum class TextFormat { Literal, Html, Latex, Ruled, RVectors, Delimited, List, Yaml, Log, Aligned, Arff };
/// Which score counts, where a fold has one for each epoch.
enum class EpochChoice { Last, Best };

constexpr auto keywordsOf(RowRole /*any*/) {
    return std::to_array<std::string_view>({"scores", "summary"});
}

constexpr auto keywordsOf(Unexplained /*any*/) {
    return std::to_array<std::string_view>({"ask", "ignore"});
}

constexpr auto keywordsOf(TextFormat /*any*/) {
    return std::to_array<std::string_view>(
        {"literal", "html", "latex", "ruled", "r-vectors", "delimited", "list", "yaml", "log", "aligned", "arff"});
}

constexpr auto keywordsOf(EpochChoice /*any*/) {
    return std::to_array<std::string_view>({"last-epoch", "best-epoch"});
}

/// "a log", for use in a sentence.
std::string_view formatName(TextFormat format);

constexpr auto keywordsOf(Role /*any*/) {
    return std::to_array<std::string_view>({"ignore", "model", "metric", "repeat", "fold", "size", "train", "inner",
                                            "outer", "params", "dataset", "part", "truth", "predicted", "probability",
                                            "row", "group", "subgroup", "event"});
}

constexpr auto keywordsOf(Orientation /*any*/) {
    return std::to_array<std::string_view>({"down", "across"});
}

constexpr auto keywordsOf(UnknownColumns /*any*/) {
    return std::to_array<std::string_view>({"models", "metrics", "data-sets"});
}

constexpr auto keywordsOf(FilesAre /*any*/) {
    return std::to_array<std::string_view>({"models", "data-sets"});
}

constexpr bool isScore(Role role) {
    return role == Role::Train || role == Role::Inner || role == Role::Outer;
}

/// Whether only a table of predictions has such a column.
constexpr bool isOfPredictions(Role role) {
    return role >= Role::Truth;
}

/// Whether the column holds what a model gave for each row.
constexpr bool isOutputRole(Role role) {
    return role == Role::Predicted || role == Role::Probability;
}

/// A role that the user gave to a column.
struct ColumnChoice {
    Role role = Role::Ignore;
    std::string column; ///< Its name, or else its number from 1. "#3" is always a number.
};

/// As `ReadOptions::sheet`: every table of scores, merged as files are. No sheet can have this name.
constexpr std::string_view everySheet = "*";

/// What the user has settled; everything else is guessed.
struct ReadOptions {
    std::vector<ColumnChoice> columns;
    std::optional<std::string> sheet;
    std::optional<Orientation> orientation;
    std::optional<DecimalMark> mark;
    std::optional<std::string> encoding;
    std::string metric; ///< The metric of interest, if the user has picked one.
    std::optional<UnknownColumns> unknownColumns;
    std::optional<FilesAre> filesAre;
    std::optional<TextFormat> format;
    std::optional<EpochChoice> epoch;
    std::vector<std::string> patterns; ///< With any, only what they match is read.
    std::optional<LineRange> lines;
    std::optional<ProblemType> task;     ///< Whether predictions of whole numbers are classes.
    bool hasOwnThreshold = false;        ///< Then predicted labels need not follow from a cut at 0.5.
    bool acceptsGuess = false;           ///< Every doubt is then a note, and no question.
    std::map<std::string, RowRole> rows; ///< By label, for the rows in doubt.
    std::optional<Unexplained> unexplained;
    std::optional<std::string> tunedMetric;   ///< The metric of an inner or training score which names none.
    std::vector<std::string> subgroups;       ///< Columns of predictions. Any other role that one has stays.
    std::optional<std::string> positiveClass; ///< A lone column of probabilities that names no class is for this one.

    /// The user stated repeats, so without a column for them a recurring fold starts the next.
    bool foldsRecur = false;
    /// For the window, which can mark them and let the user correct them.
    bool keepInvalidCells = false;

    /// For the review, which marks each number where it stands. That takes memory.
    bool keepFatesOfNumbers = false;

    bool readsEverySheet() const { return sheet == everySheet || (!sheet && filesAre); }
    bool unknownColumnsAreMetrics() const { return unknownColumns == UnknownColumns::Metrics; }
};

template <typename Enum>
constexpr Setting settingOf = std::is_same_v<Enum, Role>             ? Setting::ColumnRole
                              : std::is_same_v<Enum, RowRole>        ? Setting::RowRole
                              : std::is_same_v<Enum, Orientation>    ? Setting::Orientation
                              : std::is_same_v<Enum, UnknownColumns> ? Setting::UnknownColumns
                              : std::is_same_v<Enum, FilesAre>       ? Setting::FilesAre
                              : std::is_same_v<Enum, Unexplained>    ? Setting::Unexplained
                              : std::is_same_v<Enum, ProblemType>    ? Setting::Task
                                                                     : Setting::Format;

/// The answer that settles this value. `column` is the column or the row that gets a role.
template <typename Enum>
Choice choiceOf(Enum value, std::string label, std::string column = {}) {
    return {settingOf<Enum>, std::string(keyword(value)), std::move(label), std::move(column)};
}

/// "8-14", "8-" or "8".
std::optional<LineRange> lineRangeIn(std::string_view text);

/// The options with which to read again once the user has made this choice. Absent if it is no choice about reading,
/// or needs more input.
std::optional<ReadOptions> withChoice(ReadOptions options, const Choice& choice);

} // namespace ncv::inline import
