#pragma once

#include "core/base/diagnostic.h"
#include "core/learn/model_results.h"
#include "core/learn/prepared_run.h"
#include "core/study/study.h"

#include <cstddef>
#include <string>
#include <vector>

namespace ncv::inline learn {

/// What the models of one run share.
struct RunFolds {
    std::vector<Fold> folds;
    Shared<PredictedRows> rows; ///< Empty if the run keeps no predictions.

    explicit RunFolds(const PreparedRun& run);
};

/// A fingerprint of everything that the results of the recipe's `model` depend on: its cells, the rows of each fold,
/// its settings.
std::string fingerprintOf(const PreparedRun& run, std::size_t model);

Model modelOfRun(const PreparedRun& run, const RunFolds& folds, std::size_t index, const ModelResults& results);

/// What was done to the table, and what may make the estimate worthless.
std::vector<Diagnostic> notesOfRun(const PreparedRun& run);

/// How one model's searches went. The sentences do not name it, and start in lower case.
std::vector<Diagnostic> notesOnSearches(const PreparedRun& run, const ModelRecipe& model, const ModelResults& results);

/// `models` has one for each of the recipe's. The study also has the record and the notes of the run.
Study studyOfRun(const PreparedRun& run, std::vector<Model> models);

} // namespace ncv::inline learn
