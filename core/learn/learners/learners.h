#pragma once

#include "core/learn/learners/sample.h"

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

// Each learner fits a whole path of penalties at once, because neighbouring fits share most of their work.
// Z holds the scaled predictors, y the target and w the weights. Each learner's comment gives what it minimises.
namespace ncv {

/// Weights on the scaled predictors. The intercept is never penalised.
struct Fit {
    Vector weights;
    double intercept = 0;
    bool converged = true;
};

/// Called once for each penalty, with its index in the grid, in whatever order suits the learner.
using FitVisitor = std::function<void(std::size_t index, const Fit& fit)>;
using Penalties = std::span<const double>;

/// |y - Zw|² + alpha |w|². At alpha = 0 it gives the least-squares solution of minimum norm.
void fitRidge(const TrainingSet& training, Penalties alphas, const FitVisitor& visit);
/// |y - Zw|² / (2 rows) + alpha |w|₁.
void fitLasso(const TrainingSet& training, Penalties alphas, const FitVisitor& visit);
/// C x the summed log loss + |w|² / 2.
void fitLogistic(const TrainingSet& training, Penalties cs, const FitVisitor& visit);

/// The eigenvalues of a symmetric matrix that stand out from its rounding error, with their vectors.
struct Spectrum {
    Vector values;
    Matrix vectors;
};
Spectrum spectrumOf(const Matrix& products);

/// The indices of the penalties, from the smallest value to the largest.
std::vector<std::size_t> ascendingOrder(Penalties penalties);

} // namespace ncv
