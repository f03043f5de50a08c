#pragma once

#include "core/base/diagnostic.h"
#include "core/learn/data/column_uses.h"
#include "core/learn/data/data_file.h"
#include "core/learn/data/encoded_data.h"
#include "core/learn/learners/learner.h"
#include "core/learn/param_grid.h"
#include "core/study/metrics/metric.h"
#include "core/study/plan/plan.h"
#include "core/study/plan/run_record.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

namespace ncv::inline learn {

/// One model of a run. Its candidates are each of the learner's own with each number of selected predictors in turn.
struct ModelRecipe {
    std::string name;
    const Learner* learner = nullptr;
    std::vector<std::size_t> columns;       ///< Indices among the run's columns.
    std::vector<TunedParameter> parameters; ///< The learner's own, and then the selection.
    std::vector<Candidate> ownCandidates;
    std::size_t selections = 1;
    RunMetric tunedMetric = RunMetric::R2; ///< Chooses among the candidates.

    bool isTuned() const { return !parameters.empty(); }
    bool isScore() const { return learner->name == existingScore; }
    bool isFitted() const { return learner->usesPredictors && !isScore(); }
    std::size_t candidates() const { return ownCandidates.size() * selections; }
};

/// A plan's models and design, with every default filled in.
struct Recipe {
    std::vector<ModelRecipe> models;
    std::vector<RunMetric> metrics; ///< The first is the reported one.
    Direction direction = Direction::Higher;
    std::vector<double> selectedCounts; ///< Empty without selection.
    bool balancesClasses = false;
    std::uint32_t seed = 0;
    std::size_t repeats = 1;
    bool measuresImportance = false;
    std::optional<ThresholdRule> threshold;

    RunMetric metric() const { return metrics.front(); }
    /// The reported metric, and those that any model is tuned by.
    std::vector<RunMetric> searchMetrics() const;
    bool tunes() const { return threshold || std::ranges::any_of(models, &ModelRecipe::isTuned); }
};

/// Why the parts of the plan do not go together, if that can be told without the data.
std::optional<Diagnostic> conflictIn(const Plan& plan);

/// The problem that the plan implies, or else the one that the target suggests.
ProblemType problemFor(const Plan& plan, const DataColumn& target);

/// With the usual learner first, unless it fits one already.
Plan withUsualModel(Plan plan, ProblemType problem);

/// What the default grids of a model of those columns follow.
DataScale scaleOf(const DataFile& file, const ColumnUses& uses, const std::vector<std::size_t>& columns,
                  ProblemType problem);

/// Refuses what does not suit the data or passes a limit.
///
/// A search optimises the reported metric, unless that sees only the order of the rows. The order is as good under a
/// penalty that flattens all probabilities, so a learner that gives probabilities is then tuned by log loss.
Recipe recipeFor(const Plan& plan, const DataFile& file, const ColumnUses& uses, const EncodedData& data);

/// Search fits and refits of all models on the outer folds, with the permutations.
double fitsFor(const Recipe& recipe, const Plan& plan);

} // namespace ncv::inline learn
