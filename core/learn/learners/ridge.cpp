#include "core/base/cancellation.h"
#include "core/learn/algebra/matrix.h"
#include "core/learn/algebra/shifted_system.h"
#include "core/learn/learners/built_in.h"
#include "core/learn/learners/fit.h"
#include "core/learn/learners/learner.h"
#include "core/learn/learners/sample.h"
#include "core/learn/param_grid.h"
#include "core/study/metrics/metric.h"

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace ncv::inline learn {
namespace {

/// A candidate without an alpha is ordinary least squares.
void fitRidge(const TrainingSet& training, std::span<const Candidate> candidates, const FitVisitor& visit) {
    // The weights solve (Z'Z + alpha I) w = Z'y.
    // For wide data the dual system (ZZ' + alpha I) x = y is smaller, and w = Z'x.
    ShiftedSystem system(training.gramMatrix(), training.isWide() ? training.centredTarget() : training.correlations());
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        refuseIfCancelled();
        const Vector solution = system.solve(candidates[index].contains("alpha") ? candidates[index].at("alpha") : 0);
        visit(index, Fit::linear(training.isWide() ? training.combineRows(solution) : solution, training.targetMean()));
    }
}

} // namespace

Learner ridgeLearner() {
    return {.name = "ridge",
            .problems = {ProblemType::Regression},
            .describe = [](const Outcome&) -> std::string { return "linear regression with an L2 penalty"; },
            .parameters =
                [](const DataScale&) {
                    return std::vector<Hyperparameter>{
                        {.name = "alpha", .usual = usualPenalties, .takesZero = true, .isPenalty = true}};
                },
            .fit = fitRidge,
            .usesCrossProducts = true};
}

Learner leastSquaresLearner() {
    return {.name = "ols",
            .problems = {ProblemType::Regression},
            .describe = [](const Outcome&) -> std::string { return "ordinary least squares"; },
            .fit = fitRidge,
            .usesCrossProducts = true};
}

} // namespace ncv::inline learn
