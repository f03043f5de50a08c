#pragma once

#include "core/base/diagnostic.h"
#include "core/import/layout/frame.h"
#include "core/import/names/vocabulary.h"
#include "core/import/read_options.h"
#include "core/import/roles/mapping.h"

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The steps of guessMapping, and what they share.
namespace ncv {

/// What is known of one column, and the role that it has so far.
struct GuessedColumn {
    std::size_t index = 0;
    ColumnName name;
    ColumnContent content;
    ColumnMapping mapping;
    bool chosenByUser = false; ///< Its role was given in the options, not guessed.

    /// Whether it may still be given a role.
    bool isFree() const { return !chosenByUser && mapping.role == Role::Ignore; }
    /// Whether it is free, has data, and is named for this topic.
    bool isAbout(Topic topic) const { return isFree() && name.topic == topic && !content.isEmpty(); }
};

using GuessedColumns = std::vector<GuessedColumn*>;

/// The state of guessMapping(), which each step reads and adds to.
struct Guess {
    const Frame& frame;
    const ReadOptions& options;
    std::vector<GuessedColumn> columns;
    Mapping result;

    /// The columns that have this role so far.
    GuessedColumns with(Role role);
    /// The same for several roles, in their order.
    GuessedColumns withAny(std::initializer_list<Role> roles);
    bool has(Role role) { return !with(role).empty(); }
    /// The first column that isAbout() the topic, or null.
    GuessedColumn* firstAbout(Topic topic);
    /// Whether any column is named for this topic, whatever its role and content.
    bool mentions(Topic topic) const;

    /// The column's name for a message.
    std::string quoted(const GuessedColumn& column) const;
    /// The answer that gives the column this role.
    Choice choice(Role role, const GuessedColumn& column) const;
    /// Records a question on a guess about `subject`.
    void ask(std::string code, std::string question, const GuessedColumn& subject, std::vector<Choice> choices);

    /// How many different combinations the columns hold. A blank cell repeats the one above, as in a print.
    std::size_t countDistinct(const GuessedColumns& key) const;
    /// Whether no two rows are alike in these columns.
    bool identifiesRows(const GuessedColumns& key) const { return countDistinct(key) == frame.rows.size(); }
};

/// Whether the cell holds named hyperparameters: "{'C': 1}" or "C=1".
bool looksLikeParamSet(std::string_view cell);

/// Corrects the topic of a column whose cells contradict its name: "test_location" holds no score, for example.
void correctByContent(const Frame& frame, GuessedColumn& column);
/// Model, dataset, metric, part, repeat and fold: what tells one row from another.
void guessKeys(Guess& guess);
/// Training, inner and outer scores, and the metric and model of each.
void guessScores(Guess& guess);
/// The part of guessScores() for a table in which no column is named as a score.
void takeUnknownColumnsAsScores(Guess& guess);
/// The decimal mark of each column.
void guessDecimalMarks(Guess& guess);
/// With no folds named, a hyperparameter that rises from row to row is more likely a grid than the folds' choices.
void askWhetherGrid(Guess& guess);

/// Why the rows are not outer folds: candidates of a search, cases, or summaries.
std::optional<Diagnostic> obstacleOf(Guess& guess);

} // namespace ncv
