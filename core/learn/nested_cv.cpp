#include "core/learn/nested_cv.h"

#include "core/base/cancellation.h"
#include "core/base/keywords.h"
#include "core/learn/data/encoded_data.h"
#include "core/learn/parallel.h"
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

Recipe recipeFor(const RunOptions& options, ProblemType problem) {
    const bool classifies = problem == ProblemType::Classification;
    Recipe recipe{.learners = options.learners,
                  .metric = options.metric.value_or(classifies ? RunMetric::RocAuc : RunMetric::R2),
                  .grid = orRefuse(parseGrid(options.grid)),
                  .innerFolds = options.innerFolds,
                  .innerSeed = options.innerSeed.value_or(options.seed)};
    if (recipe.learners.empty()) {
        recipe.learners = {classifies ? Learner::Logistic : Learner::Ridge};
    }
    recipe.direction = *metricKindOf(keyword(recipe.metric)).direction;
    return recipe;
}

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

RunResults searchEverywhere(const EncodedData& data, const Recipe& recipe, const std::vector<RowSet>& folds,
                            const RunOptions& options, const RunControl& control) {
    RunResults results(folds.size() + 1);
    std::size_t total = 0;
    for (const Learner learner : recipe.learners) {
        total += results.size() * (isTuned(learner) ? (recipe.innerFolds + 1) * recipe.grid.size() : 1);
    }
    std::atomic<std::size_t> done = 0;
    const std::function<void()> onFit = [&] {
        if (const std::size_t count = ++done; control.onProgress && count * 200 / total != (count - 1) * 200 / total) {
            control.onProgress(static_cast<double>(count) / static_cast<double>(total));
        }
    };
    const RowSet all = allRows(data);
    forEachInParallel(results.size(), options.threads, control.stop, [&](std::size_t fold) {
        const RowSet test = fold < folds.size() ? folds[fold] : RowSet();
        results[fold] = search(data, recipe, allBut(all, test), test, onFit);
        for (SearchResult& result : results[fold]) {
            result.coefficients = test.empty() ? std::move(result.coefficients) : std::vector<double>();
        }
    });
    return results;
}

Study run(const DataFile& file, const RunOptions& options, const RunControl& control) {
    if (const auto conflict = conflictIn(options)) {
        throw Refusal(*conflict);
    }
    const ProblemType problem = problemFor(options, file.columns()[file.columnNamed(options.encoding.target)]);
    const Recipe recipe = recipeFor(options, problem);
    const EncodedData data = encode(file, options.encoding, problem);
    const std::vector<RowSet> folds = outerFolds(data, options);
    const RunResults results = searchEverywhere(data, recipe, folds, options, control);

    return studyOfRun({file, options, data, recipe, folds}, results);
}

} // namespace

Result<Study> runNestedCv(const DataFile& file, const RunOptions& options, const RunControl& control) {
    const CancellationScope scope(control.stop);
    return attemptOn(file.name(), [&] { return run(file, options, control); });
}

} // namespace ncv
