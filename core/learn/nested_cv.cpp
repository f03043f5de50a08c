#include "core/learn/nested_cv.h"

#include "core/base/cancellation.h"
#include "core/base/keywords.h"
#include "core/learn/data/encoded_data.h"
#include "core/learn/parallel.h"
#include "core/learn/run_predictions.h"
#include "core/learn/run_to_study.h"
#include "core/learn/scoring.h"
#include "core/learn/search.h"
#include "core/learn/splits/splits.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/metrics/metric.h"

#include <algorithm>
#include <atomic>
#include <iterator>
#include <random>
#include <utility>
#include <vector>

namespace ncv {
namespace {

/// Progress is reported at most this many times in a run.
constexpr std::size_t progressSteps = 200;

Recipe recipeFor(const RunOptions& options, ProblemType problem) {
    const bool classifies = problem == ProblemType::Classification;
    const RunMetric defaultMetric = classifies ? RunMetric::RocAuc : RunMetric::R2;
    const Learner defaultLearner = classifies ? Learner::Logistic : Learner::Ridge;

    Recipe recipe{.learners = options.learners,
                  .metric = options.metric.value_or(defaultMetric),
                  .grid = orRefuse(parseGrid(options.grid)),
                  .innerFolds = options.innerFolds,
                  .innerSeed = options.innerSeed.value_or(options.seed)};
    if (recipe.learners.empty()) {
        recipe.learners = {defaultLearner};
    }
    recipe.direction = *metricKindOf(keyword(recipe.metric)).direction;
    return recipe;
}

/// The held-out rows of every outer fold, repeat after repeat.
std::vector<RowSet> outerFolds(const EncodedData& data, const RunOptions& options) {
    std::mt19937 random(options.seed);
    std::vector<RowSet> folds;
    for (std::size_t repeat = 0; repeat < options.repeats; ++repeat) {
        refuseIfCancelled();
        std::ranges::move(makeFolds(data, allRows(data), options.outerFolds, random, "outer"),
                          std::back_inserter(folds));
    }
    return folds;
}

/// A tuned learner fits the whole grid for each inner fold, and once more on all training rows.
std::size_t fitsPerSearch(const Recipe& recipe) {
    const std::size_t fitsIfTuned = (recipe.innerFolds + 1) * recipe.grid.size();
    std::size_t fits = 0;
    for (const Learner learner : recipe.learners) {
        fits += isTuned(learner) ? fitsIfTuned : 1;
    }
    return fits;
}

/// Reports only when the last fit has completed one of the progress steps.
void reportProgress(const RunControl& control, std::size_t doneFits, std::size_t totalFits) {
    const std::size_t step = doneFits * progressSteps / totalFits;
    const std::size_t previousStep = (doneFits - 1) * progressSteps / totalFits;
    if (control.onProgress && step != previousStep) {
        control.onProgress(static_cast<double>(doneFits) / static_cast<double>(totalFits));
    }
}

/// A search for each outer fold, and a last one on all rows, which gives the final model.
RunResults runSearches(const EncodedData& data, const Recipe& recipe, const std::vector<RowSet>& folds,
                       const RunOptions& options, const RunControl& control) {
    RunResults results(folds.size() + 1);
    const std::size_t totalFits = results.size() * fitsPerSearch(recipe);
    std::atomic<std::size_t> doneFits = 0;
    const std::function<void()> onFit = [&] { reportProgress(control, ++doneFits, totalFits); };

    const RowSet all = allRows(data);
    forEachInParallel(results.size(), options.threads, control.stop, [&](std::size_t index) {
        const RowSet test = index < folds.size() ? folds[index] : RowSet();
        results[index] = search(data, recipe, allBut(all, test), test, onFit);

        // Only the final model's coefficients are reported, so the memory of the others is given back.
        if (!test.empty()) {
            for (SearchResult& result : results[index]) {
                if (keepsPredictions(data, recipe, options)) {
                    result.testPredictions = predictionsOn(data, test, result);
                }
                result.coefficients = std::vector<double>();
            }
        }
    });
    return results;
}

Study run(const DataFile& file, const RunOptions& options, const RunControl& control) {
    if (const auto conflict = conflictIn(options)) {
        throw Refusal(*conflict);
    }

    const DataColumn& target = file.columns()[file.columnNamed(options.encoding.target)];
    const ProblemType problem = problemFor(options, target);
    const Recipe recipe = recipeFor(options, problem);
    const EncodedData data = encode(file, options.encoding, problem);
    const std::vector<RowSet> folds = outerFolds(data, options);

    const RunResults results = runSearches(data, recipe, folds, options, control);

    return studyOfRun({file, options, data, recipe, folds}, results);
}

} // namespace

Result<Study> runNestedCv(const DataFile& file, const RunOptions& options, const RunControl& control) {
    const CancellationScope scope(control.stop);
    return attemptOn(file.name(), [&] { return run(file, options, control); });
}

} // namespace ncv
