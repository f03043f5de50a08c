#include "core/base/cancellation.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/engines/engines.h"
#include "core/learn/algebra/kernels.h"
#include "core/learn/learners/fit.h"
#include "core/learn/learners/learner.h"
#include "core/learn/learners/sample.h"
#include "core/learn/param_grid.h"
#include "core/learn/scoring.h"

#include <xgboost/c_api.h>

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <iterator>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv::inline engines {
namespace {

constexpr const char* roundsParameter = "n_estimators";

void checkXgboost(int status) {
    if (status != 0) {
        const std::string_view message = XGBGetLastError();
        throw Refusal("learner_failed", cat("XGBoost failed: ", message.substr(0, message.find('\n'))),
                      {"Check its grid, and the size of the target's values."});
    }
}

using XgboostHandle = std::unique_ptr<void, int (*)(void*)>;

XgboostHandle matrixOf(const PaddedRows& cases) {
    const std::size_t width = cases.width() - 1;
    std::vector<float> values;
    values.reserve(cases.rows() * width);
    for (std::size_t row = 0; row < cases.rows(); ++row) {
        constexpr double largest = std::numeric_limits<float>::max();
        std::transform(cases.row(row), cases.row(row) + width, std::back_inserter(values),
                       [&](double value) { return static_cast<float>(std::clamp(value, -largest, largest)); });
    }
    DMatrixHandle matrix = nullptr;
    checkXgboost(XGDMatrixCreateFromMat_omp(values.data(), cases.rows(), width, std::numeric_limits<float>::quiet_NaN(),
                                            &matrix, 1));
    return {matrix, XGDMatrixFree};
}

/// XGBoost marks censoring by a negative time. Only the order counts, and a rank is never 0.
std::vector<float> signedRanksOfTimes(const TrainingSet& training) {
    std::vector<double> times =
        transformed(training.sample().rows, [&](std::uint32_t row) { return training.data().y[row]; });
    std::ranges::sort(times);

    std::vector<float> ranks;
    for (const std::uint32_t row : training.sample().rows) {
        const auto rank = static_cast<float>(std::ranges::upper_bound(times, training.data().y[row]) - times.begin());
        ranks.push_back(training.data().events[row] != 0 ? rank : -rank);
    }
    return ranks;
}

XgboostHandle trainingMatrixOf(const TrainingSet& training) {
    XgboostHandle matrix = matrixOf(training.casesOf(training.sample().rows));
    const TargetScale scale = training.targetScale();
    std::vector<float> labels;
    std::vector<float> weights;
    for (std::size_t row = 0; row < training.sample().rows.size(); ++row) {
        labels.push_back(static_cast<float>(scale.scaled(training.targetAt(row))));
        weights.push_back(static_cast<float>(training.weightAt(row)));
    }
    if (training.data().outcome.isTimes()) {
        labels = signedRanksOfTimes(training);
    }
    checkXgboost(XGDMatrixSetFloatInfo(matrix.get(), "label", labels.data(), labels.size()));
    if (std::ranges::count(weights, 1.0F) < std::ssize(weights)) {
        checkXgboost(XGDMatrixSetFloatInfo(matrix.get(), "weight", weights.data(), weights.size()));
    }
    return matrix;
}

/// The value that has the same effect on the scaled target as this one has on the target itself.
double forScaledTarget(std::string_view parameter, double value, TargetScale scale) {
    constexpr double largest = 1e30;
    if (parameter == "gamma") {
        return std::min(value / (scale.sd * scale.sd), largest);
    }
    return parameter == "reg_alpha" ? std::min(value / scale.sd, largest) : value;
}

/// The trees start from the weighted mean of the target, as they do by themselves from XGBoost 2 on.
double startingScoreOf(const TrainingSet& training) {
    double sum = 0;
    double weights = 0;
    for (std::size_t row = 0; row < training.sample().rows.size(); ++row) {
        sum += training.weightAt(row) * training.targetAt(row);
        weights += training.weightAt(row);
    }
    return !training.data().outcome.isClasses() ? 0 : sum / weights;
}

XgboostHandle boosterFor(const TrainingSet& training, DMatrixHandle matrix, const Candidate& candidate) {
    BoosterHandle handle = nullptr;
    checkXgboost(XGBoosterCreate(&matrix, 1, &handle));
    XgboostHandle booster(handle, XGBoosterFree);
    const auto set = [&](const std::string& name, const std::string& value) {
        checkXgboost(XGBoosterSetParam(handle, name.c_str(), value.c_str()));
    };

    // The run's own threads share out the fits.
    set("nthread", "1");
    set("verbosity", "0");
    set("seed", cat(training.seed()));
    set("tree_method", "hist");
    if (training.outputs() > 1) {
        set("objective", "multi:softprob");
        set("num_class", cat(training.outputs()));
    } else if (training.data().outcome.isTimes()) {
        set("objective", "survival:cox");
        set("base_score", "1");
    } else {
        set("objective", !training.data().outcome.isClasses() ? "reg:squarederror" : "binary:logistic");
        set("base_score", roundedText(startingScoreOf(training), std::numeric_limits<float>::max_digits10));
    }
    for (const auto& [name, value] : candidate) {
        if (name != roundsParameter) {
            set(name, exactText(forScaledTarget(name, value, training.targetScale())));
        }
    }
    return booster;
}

Outputs marginsOf(BoosterHandle booster, DMatrixHandle matrix, const TrainingSet& training) {
    constexpr const char* allTrees =
        R"({"type": 1, "training": false, "iteration_begin": 0, "iteration_end": 0, "strict_shape": true})";
    const bst_ulong* shape = nullptr;
    bst_ulong dimensions = 0;
    const float* margins = nullptr;
    checkXgboost(XGBoosterPredictFromDMatrix(booster, matrix, allTrees, &shape, &dimensions, &margins));
    Outputs outputs{training.outputs(), {margins, margins + shape[0] * training.outputs()}};
    const TargetScale scale = training.targetScale();
    for (double& value : outputs.values) {
        value = scale.restored(value);
    }
    return outputs;
}

std::vector<bool> predictorsIn(BoosterHandle booster, const TrainingSet& training) {
    bst_ulong count = 0;
    const char** names = nullptr;
    bst_ulong dimensions = 0;
    const bst_ulong* shape = nullptr;
    const float* scores = nullptr;
    checkXgboost(XGBoosterFeatureScore(booster, R"({"importance_type": "weight", "feature_map": ""})", &count, &names,
                                       &dimensions, &shape, &scores));

    std::vector<bool> isUsed(static_cast<std::size_t>(training.predictors()));
    for (const std::string_view name : std::span(names, count)) {
        std::size_t predictor = 0; // "f12".
        std::from_chars(name.data() + 1, name.data() + name.size(), predictor);
        isUsed.at(predictor) = true;
    }
    return isUsed;
}

/// A model of more trees goes on from that of fewer.
void fitBoostedTrees(const TrainingSet& training, std::span<const Candidate> candidates, const FitVisitor& visit) {
    const XgboostHandle matrix = trainingMatrixOf(training);
    for (const std::vector<std::size_t>& path : pathsAlong(candidates, roundsParameter)) {
        const XgboostHandle booster = boosterFor(training, matrix.get(), candidates[path.front()]);
        int rounds = 0;
        for (const std::size_t index : path) {
            for (; rounds < candidates[index].at(roundsParameter); ++rounds) {
                refuseIfCancelled();
                checkXgboost(XGBoosterUpdateOneIter(booster.get(), rounds, matrix.get()));
            }
            visit(index, Fit{.predict =
                                 [&](const PaddedRows& cases) {
                                     return marginsOf(booster.get(), matrixOf(cases).get(), training);
                                 },
                             .usedPredictors = [&] { return predictorsIn(booster.get(), training); }});
        }
    }
}

std::vector<Hyperparameter> treeParameters(const DataScale& /*scale*/) {
    constexpr double largest = 1e30; // XGBoost keeps them as floats.
    enum class Zero { Refused, Allowed };
    const auto optional = [](std::string name, double usual, double most, Zero zero) {
        return Hyperparameter{.name = std::move(name),
                              .usual = {usual, usual, 1, Spacing::Linear},
                              .least = 1 / largest,
                              .most = most,
                              .takesZero = zero == Zero::Allowed,
                              .isOptional = true};
    };
    return {optional("colsample_bytree", 1, 1, Zero::Refused),
            optional("gamma", 0, largest, Zero::Allowed),
            {.name = "learning_rate", .usual = {0.1, 0.1, 1}, .least = 1 / largest, .most = 1},
            {.name = "max_depth", .usual = {2, 6, 3, Spacing::Linear}, .least = 1, .most = 30, .isWhole = true},
            optional("min_child_weight", 1, largest, Zero::Allowed),
            {.name = roundsParameter, .usual = {25, 200, 4}, .least = 1, .most = 100'000, .isWhole = true},
            optional("reg_alpha", 0, largest, Zero::Allowed),
            optional("reg_lambda", 1, largest, Zero::Allowed),
            optional("subsample", 1, 1, Zero::Refused)};
}

std::string describeTrees(const Outcome& /*outcome*/) {
    int major = 0;
    int minor = 0;
    int patch = 0;
    XGBoostVersion(&major, &minor, &patch);
    return cat("gradient-boosted trees, by XGBoost ", major, ".", minor, ".", patch);
}

} // namespace

Learner boostedTreesLearner() {
    return {.name = "xgboost", .describe = describeTrees, .parameters = treeParameters, .fit = fitBoostedTrees};
}

} // namespace ncv::inline engines
