#pragma once

#include "core/base/ranges.h"
#include "core/learn/param_grid.h"
#include "core/study/metrics/metric.h"
#include "core/study/plan/outcome.h"

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline learn {

struct Fit;
class TrainingSet;

/// Called once for each candidate, with its index, in whatever order suits the learner.
using FitVisitor = std::function<void(std::size_t index, const Fit& fit)>;

/// What a default grid may depend on: only powers of ten, so that no single row sways it.
struct DataScale {
    ProblemType problem = ProblemType::Classification;
    double predictors = 1;
    double targetSpread = 1;
    bool penaltyIsGiven = false; ///< The user has set the learner's alpha or C.
};

/// A kind of model. The options and the window are made from these.
struct Learner {
    std::string name;                  ///< In options and in the study file.
    std::vector<ProblemType> problems; ///< The problems that the learner suits. Empty if it suits all.
    /// For the methods text.
    std::string (*describe)(const Outcome& outcome) = nullptr;
    /// In scikit-learn's order, which is alphabetical, since the first of equal candidates wins.
    std::vector<Hyperparameter> (*parameters)(const DataScale& scale) = [](const DataScale&) {
        return std::vector<Hyperparameter>();
    };
    /// Fits all candidates at once, because neighbouring fits share most of their work.
    void (*fit)(const TrainingSet& training, std::span<const Candidate> candidates, const FitVisitor& visit) = nullptr;

    bool usesCrossProducts = false;
    bool usesPredictors = true;
    bool givesProbabilities = true;
    bool onlyRanks = false; ///< Its outputs are on a scale of their own, and cannot be cut at 0.

    bool suits(ProblemType wanted) const { return problems.empty() || contains(problems, wanted); }
};

/// The learners of core/learn, then those that were registered, and the baseline last.
std::span<const Learner> allLearners();

/// Null if there is none.
const Learner* learnerNamed(std::string_view name);

/// For learners that need a library of their own. It must come before any other use.
void registerLearner(Learner learner);

constexpr GridRange usualPenalties{1e-3, 1e3, 13};

} // namespace ncv::inline learn
