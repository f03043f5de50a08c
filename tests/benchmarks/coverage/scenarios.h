#pragma once

#include "core/study/fold_labels.h"
#include "tests/benchmarks/coverage/learners.h"
#include "tests/benchmarks/coverage/measures.h"
#include "tests/benchmarks/coverage/population.h"

#include <array>
#include <cstddef>
#include <string>
#include <vector>

// What is simulated: every scenario, at every size, in every design.
namespace ncv::simulation {

struct Scenario {
    std::string name;
    Population population;
    Learner learner = fitTunedRidge;
    std::vector<Measure> measures;
};

inline std::vector<Scenario> allScenarios() {
    using enum Measure;
    return {
        {"regression", {.effect = 0.5}, fitTunedRidge, {Mse, R2}},
        {"heavy tails", {.target = Target::HeavyTails, .effect = 0.5, .noiseSd = 2}, fitTunedRidge, {Mse, Rmse}},
        {"two classes", {.target = Target::Classes, .effect = 0.5}, fitTunedRidge, {Accuracy, Auc}},
        {"near-perfect", {.target = Target::Classes, .effect = 1.5}, fitTunedRidge, {Accuracy, Auc}},
        {"rare class",
         {.target = Target::Classes, .effect = 0.7, .positiveShare = 0.1},
         fitTunedRidge,
         {Accuracy, Auc, F1}},
        {"unstable learner", {.target = Target::Classes, .effect = 0.7}, fitTree, {Accuracy}},
    };
}

inline constexpr std::array<std::size_t, 3> dataSizes{60, 200, 1000};
inline constexpr std::array designs{Shape{5, 1}, Shape{10, 1}, Shape{5, 10}, Shape{2, 5}};

// Every study has three models. Intervals and notes are judged on the main one. Its twin sees as many other predictors,
// and so is equally good on average over data sets. The weaker model sees half of the main one's.
constexpr std::size_t mainModel = 0;
constexpr std::size_t twinModel = 1;
constexpr std::size_t weakerModel = 2;
inline constexpr std::array columnsOfModels{
    Columns{0, predictorCount / 2}, Columns{predictorCount / 2, predictorCount / 2}, Columns{0, predictorCount / 4}};

} // namespace ncv::simulation
