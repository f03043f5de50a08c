#pragma once

#include "tests/benchmarks/coverage/population.h"

#include <memory>
#include <optional>
#include <vector>

// The simulation has learners of its own, so that its figures do not rest on the program's engine.
namespace ncv::simulation {

/// A prediction above this stands for class 1.
constexpr double classThreshold = 0.5;

/// How a fitted model does on all of a population, exactly. It has the figures that suit the target and the learner.
struct Performance {
    std::optional<double> mse;
    std::optional<double> sensitivity;
    std::optional<double> specificity;
    std::optional<double> auc;
};

class FittedModel {
public:
    virtual ~FittedModel() = default;

    virtual double predict(const Predictors& x) const = 0;
    virtual Performance performanceOn(const Population& population) const = 0;
    /// For each of the rows that it was fitted on, the prediction of the inner model that left this row out.
    /// Empty if nothing was tuned.
    virtual std::vector<double> innerPredictions(const Data& data, const Rows& training) const = 0;
};

using Learner = std::unique_ptr<FittedModel> (*)(const Data& data, const Rows& training, Columns columns);

/// Ridge regression, its penalty tuned for squared error by inner folds. Classes are fitted as the numbers 0 and 1.
std::unique_ptr<FittedModel> fitTunedRidge(const Data& data, const Rows& training, Columns columns);

/// A classification tree that is not pruned, so that a few rows more or less change it much.
std::unique_ptr<FittedModel> fitTree(const Data& data, const Rows& training, Columns columns);

} // namespace ncv::simulation
