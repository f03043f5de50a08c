#pragma once

#include "core/base/diagnostic.h"
#include "core/base/keywords.h"
#include "core/base/result.h"
#include "core/learn/data/data_file.h"
#include "core/learn/data/encoded_data.h"
#include "core/learn/scoring.h"
#include "core/study/metrics/metric.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv {

enum class Learner { Ridge, Lasso, Ols, Logistic, Baseline };

template <>
struct Keywords<Learner> {
    static constexpr std::array<std::string_view, 5> words{"ridge", "lasso", "ols", "logistic", "baseline"};
};

constexpr bool isTuned(Learner learner) {
    return learner != Learner::Ols && learner != Learner::Baseline;
}

constexpr std::string_view defaultGrid = "log:-3:3:13";

/// Everything that the user can choose about a run on a data table.
struct RunOptions {
    EncodingOptions encoding;
    std::vector<Learner> learners;   ///< If empty: logistic for a target with two values, otherwise ridge.
    std::optional<RunMetric> metric; ///< If absent: ROC AUC or R².
    std::string grid{defaultGrid};
    std::size_t outerFolds = 5;
    std::size_t innerFolds = 3;
    std::size_t repeats = 1;
    std::uint32_t seed = 0;
    std::optional<std::uint32_t> innerSeed; ///< If absent: the seed.
    std::optional<std::size_t> threads;     ///< If absent: one for each core. The scores do not depend on it.
};

/// "0.01,0.1,1", "0,01; 0,1; 1" with decimal commas, or "log:-3:3:13" for NumPy's logspace(-3, 3, 13).
Result<std::vector<double>> parseGrid(std::string_view text);
/// Why these models, this metric and this grid do not go together, if they do not.
std::optional<Diagnostic> conflictIn(const RunOptions& options);
/// The problem that the models or the metric imply, or else the one that the target suggests.
ProblemType problemFor(const RunOptions& options, const DataColumn& target);
ProblemType problemSuggestedBy(const DataColumn& target);
/// Search fits and refits of all models. The grid must be valid.
std::size_t fitsFor(const RunOptions& options);

} // namespace ncv
