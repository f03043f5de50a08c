#pragma once

#include "core/learn/algebra/kernels.h"
#include "core/learn/algebra/matrix.h"
#include "core/learn/scoring.h"

#include <functional>

namespace ncv::inline learn {

class SparseCases;

/// A fitted model, which takes the scaled predictors.
struct Fit {
    /// Of a linear model: a column for each of its outputs, with a weight for each predictor and then the intercept.
    Matrix weights;
    /// The outputs of a model that is not linear. It can be called only during the FitVisitor's visit.
    std::function<Outputs(const PaddedRows& cases)> predict;
    /// Of a model that is not linear, if it can tell: whether it uses each predictor.
    std::function<std::vector<bool>()> usedPredictors;
    bool converged = true;

    bool isLinear() const { return !predict; }
    /// `cases` come from TrainingSet::casesOf().
    Outputs outputsFor(const PaddedRows& cases) const;
    /// For a linear model only.
    Outputs outputsFor(const SparseCases& cases) const;

    static Fit linear(const Vector& weights, double intercept, bool converged = true);
};

} // namespace ncv::inline learn
