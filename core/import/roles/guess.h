#pragma once

#include "core/base/diagnostic.h"
#include "core/import/layout/frame.h"
#include "core/import/names/vocabulary.h"
#include "core/import/read_options.h"
#include "core/import/roles/mapping.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

// The steps of guessMapping, and what they share.
namespace ncv {

struct GuessedColumn {
    std::size_t index = 0;
    ColumnName name;
    ColumnContent content;
    ColumnMapping mapping;
    bool chosen = false; ///< By the user.

    bool isFree() const { return !chosen && mapping.role == Role::Ignore; }
    bool isAbout(Topic topic) const { return isFree() && name.topic == topic && !content.isEmpty(); }
};

struct Guess {
    const Frame& frame;
    const ReadOptions& options;
    std::vector<GuessedColumn> columns;
    Mapping result;

    std::vector<GuessedColumn*> with(Role role);
    bool has(Role role) { return !with(role).empty(); }
    GuessedColumn* firstAbout(Topic topic);
    bool mentions(Topic topic) const;
    std::string quoted(const GuessedColumn& column) const;
    /// The answer that gives the column this role.
    Choice choice(Role role, const GuessedColumn& column) const;
    /// Records a question on a guess about `subject`.
    void ask(std::string code, std::string question, const GuessedColumn& subject, std::vector<Choice> choices);
    /// How many different combinations the columns hold. A blank cell repeats the one above, as in a print.
    std::size_t distinct(const std::vector<GuessedColumn*>& key) const;
};

/// Model, dataset, metric, part, repeat and fold: what tells one row from another.
void guessKeys(Guess& guess);
/// Training, inner and outer scores, and the metric and model of each.
void guessScores(Guess& guess);
void guessDecimalMarks(Guess& guess);
/// With no folds named, a hyperparameter that rises from row to row is more likely a grid than the folds' choices.
void askWhetherGrid(Guess& guess);

/// Why the rows are no outer folds: candidates of a search, cases, or summaries.
std::optional<Diagnostic> obstacleOf(Guess& guess);

} // namespace ncv
