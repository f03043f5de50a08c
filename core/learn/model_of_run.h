#pragma once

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

} // namespace ncv::inline learn
