#include "core/base/cancellation.h"
#include "core/learn/learners/built_in.h"
#include "core/learn/learners/fit.h"
#include "core/learn/learners/sample.h"
#include "core/learn/learners/tree.h"
#include "core/study/predictions/measures.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace ncv::inline learn {
namespace {

constexpr const char* treesParameter = "n_estimators";

Outputs outputsOfForest(const std::vector<Tree>& trees, const TrainingSet& training, const PaddedRows& cases) {
    Outputs outputs{training.outputs(), std::vector<double>(cases.rows() * training.outputs())};
    for (const Tree& tree : trees) {
        refuseIfCancelled();
        tree.addLeavesOf(cases, outputs.width, outputs.values.data());
    }

    const TargetScale scale = training.targetScale();
    for (double& value : outputs.values) {
        const double mean = value / static_cast<double>(trees.size());
        if (training.data().outcome.isNumbers()) {
            value = scale.restored(mean);
        } else {
            const double share = clippedProbability(mean);
            value = std::log(outputs.width > 1 ? share : share / (1 - share));
        }
    }
    return outputs;
}

std::vector<bool> predictorsIn(const std::vector<Tree>& trees, const TrainingSet& training) {
    std::vector<bool> isUsed(static_cast<std::size_t>(training.predictors()));
    for (const Tree& tree : trees) {
        for (const Tree::Node& node : tree.nodes) {
            isUsed[node.predictor] = isUsed[node.predictor] || node.left != 0;
        }
    }
    return isUsed;
}

/// A forest of more trees goes on from that of fewer.
void fitForest(const TrainingSet& training, std::span<const Candidate> candidates, const FitVisitor& visit) {
    TreeGrower grower(training);
    for (const std::vector<std::size_t>& path : pathsAlong(candidates, treesParameter)) {
        const Candidate& first = candidates[path.front()];
        const TreeSettings settings{
            std::max<std::size_t>(
                static_cast<std::size_t>(first.at("max_features") * static_cast<double>(training.predictors())), 1),
            static_cast<std::size_t>(first.at("min_samples_leaf"))};
        std::vector<Tree> trees;
        for (const std::size_t index : path) {
            while (static_cast<double>(trees.size()) < candidates[index].at(treesParameter)) {
                refuseIfCancelled();
                trees.push_back(grower.grow(settings, (std::uint64_t{training.seed()} << 32U) + trees.size()));
            }
            visit(index,
                  Fit{.predict = [&](const PaddedRows& cases) { return outputsOfForest(trees, training, cases); },
                      .usedPredictors = [&] { return predictorsIn(trees, training); }});
        }
    }
}

/// Among many predictors, a smaller share is still enough to choose from.
std::vector<Hyperparameter> forestParameters(const DataScale& scale) {
    const GridRange shares = scale.predictors >= 1000  ? GridRange{0.02, 0.1, 2}
                             : scale.predictors >= 100 ? GridRange{0.1, 0.3, 2}
                                                       : GridRange{0.2, 0.5, 2};
    return {{.name = "max_features", .usual = shares, .least = 1e-6, .most = 1},
            {.name = "min_samples_leaf", .usual = {2, 8, 2}, .least = 1, .most = 1e9, .isWhole = true},
            {.name = treesParameter, .usual = {200, 200, 1}, .least = 1, .most = 100'000, .isWhole = true}};
}

} // namespace

Learner randomForestLearner() {
    return {.name = "random_forest",
            .problems = {ProblemType::Classification, ProblemType::Regression},
            .describe = [](const Outcome&) -> std::string { return "a random forest (Breiman 2001)"; },
            .parameters = forestParameters,
            .fit = fitForest};
}

} // namespace ncv::inline learn
