#pragma once

#include "core/base/diagnostic.h"
#include "core/base/place.h"
#include "core/import/read_options.h"
#include "core/import/roles/mapping.h"
#include "core/study/predictions/predictions.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline import {

// The rows of one model as they were read, before they are put in order.

/// A table of predictions, and the file or sheet that it came from.
struct PredictionTable {
    std::string source;
    std::string path;
    Interpretation table;
};

/// One row of one model. Its texts point into the table.
struct PredictedCase {
    const PredictionTable* from = nullptr;
    std::uint32_t row = 0;  ///< In its frame.
    std::uint32_t fold = 0; ///< Index among the model's fold labels.

    /// The text of the first column with that role. Empty if there is none.
    std::string_view text(Role role) const;
    Place placeOf(std::size_t column) const;
    Place place() const;
};

struct ModelCases {
    std::string name;
    std::string columnsName; ///< What its columns are mapped to.
    std::vector<FoldLabel> folds;
    std::vector<PredictedCase> cases;
};

/// Splits the tables' rows by model. Files are folds of one model if their names say so, and otherwise a model each.
/// Rows that cannot be scored are left out, with a note.
std::vector<ModelCases> casesByModel(const std::vector<PredictionTable>& tables, std::vector<Diagnostic>& notes);

/// What the identifiers of a model's rows turned out to be.
enum class IdUse { None, Rows, Groups };

/// Sorts the folds, and the cases by repeat and then by identifier, or else by fold. Rows that recur are taken for
/// repeats or for groups where that explains them; otherwise they are refused, as are the rows of a search's
/// candidates.
IdUse putInOrder(ModelCases& model, std::vector<Diagnostic>& notes);

struct TaskOfTables {
    Task task = Task::Regression;
    std::vector<std::string> classes; ///< Of two, the positive one is last.

    /// The positive class was chosen by its name, and is not the greater label, whose scores most programs write.
    bool positiveIsLesser = false;
};

/// Whether the tables predict values, two classes or more. Refuses a truth with one class, with too many, or with two
/// that differ only in case.
TaskOfTables taskOf(const std::vector<PredictionTable>& tables, const ReadOptions& options,
                    std::vector<Diagnostic>& notes, std::vector<Diagnostic>& questions);

// Whether a column of scores for two classes means what it was taken to mean.

struct ScoreDoubts {
    std::vector<Diagnostic> notes;
    std::vector<Diagnostic> questions;
};

/// Refuses scores that are neither probabilities nor decision values, and so have no known cut.
void requireKnownCut(const Predictions& predictions, const ModelCases& cases);

/// Sets the scores against the labels that the same table predicts, if it has any. Where those show that the scores
/// speak for the other class, the scores are turned round. False if there are no such labels.
bool reconcileWithLabels(Predictions& predictions, const ModelCases& cases, bool hasOwnThreshold, ScoreDoubts& doubts);

/// Makes the scores of one of two classes those of the other.
void turnRound(Predictions& predictions);

} // namespace ncv::inline import
