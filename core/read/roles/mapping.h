#pragma once

#include "core/read/layout/frame.h"
#include "core/read/layout/reshaping.h"
#include "core/study/keywords.h"

namespace ncv {

enum class Role { Ignore, Model, Metric, Repeat, Fold, Size, Train, Inner, Outer, Params, Dataset, Part };

template <>
struct Keywords<Role> {
    static constexpr std::array<std::string_view, 12> words{"ignore", "model", "metric", "repeat", "fold",    "size",
                                                            "train",  "inner", "outer",  "params", "dataset", "part"};
};
template <>
struct Keywords<Orientation> {
    static constexpr std::array<std::string_view, 2> words{"down", "across"};
};
template <>
struct Keywords<DecimalMark> {
    static constexpr std::array<std::string_view, 2> words{"point", "comma"};
};

constexpr bool isScore(Role role) {
    return role == Role::Train || role == Role::Inner || role == Role::Outer;
}

struct ColumnMapping {
    Role role = Role::Ignore;
    std::string metric;    ///< Of a score, unless a column of metric names says.
    std::string model;     ///< Where each model has columns of its own.
    std::string parameter; ///< Set when the column holds the values of one hyperparameter.
    DecimalMark mark = DecimalMark::Point;
    bool negate = false; ///< "inner_neg_mse" beside "outer_mse".
};

/// A guess that could well be wrong. The window asks; the command line refuses.
struct Doubt {
    std::string question;
    std::string option; ///< What settles it on the command line.
};

/// Which column of a frame is what.
struct Mapping {
    std::vector<ColumnMapping> columns;
    std::vector<Doubt> doubts;
    std::vector<Note> notes;
    std::optional<std::string> obstacle; ///< Why the frame holds no fold scores.
    bool holdsCases = false;             ///< The obstacle is that a model has yet to be run on these rows.
    bool foldsAreNamed = false;          ///< Otherwise they are only numbered by their order.
    bool scoresAreNamed = false;         ///< Otherwise unknown numeric columns were taken for scores.

    std::vector<std::size_t> columnsWith(Role role) const;
    std::optional<std::size_t> columnWith(Role role) const;
};

struct ColumnChoice {
    Role role = Role::Ignore;
    std::string column; ///< Its name, or its number from 1, which "#3" insists on.
};

enum class UnknownColumns { Models, Metrics };

template <>
struct Keywords<UnknownColumns> {
    static constexpr std::array<std::string_view, 2> words{"models", "metrics"};
};

/// As `ReadOptions::sheet`: every table of scores, merged as files are. No sheet can have this name.
constexpr std::string_view everySheet = "*";

/// What the user has settled; everything else is guessed.
struct ReadOptions {
    std::vector<ColumnChoice> columns;
    std::optional<std::string> sheet;
    std::optional<Orientation> orientation;
    std::optional<DecimalMark> mark;
    std::string metric; ///< The metric of interest, for scores that name none.
    std::optional<UnknownColumns> unknownColumns;
    bool foldsRecur =
        false; ///< The user stated repeats, so without a column for them a recurring fold starts the next.
    bool keepInvalidCells = false; ///< For the window, which can mark them and let the user correct them.

    bool unknownColumnsAreMetrics() const { return unknownColumns == UnknownColumns::Metrics; }
};

/// The one place that guesses roles, whatever format the frame came from.
Mapping guessMapping(const Frame& frame, const ReadOptions& options);

} // namespace ncv
