#include "core/base/cancellation.h"
#include "core/base/ranges.h"
#include "core/learn/algebra/cholesky.h"
#include "core/learn/algebra/l1_quadratic.h"
#include "core/learn/learners/built_in.h"
#include "core/learn/learners/fit.h"
#include "core/learn/learners/partial_likelihood.h"
#include "core/learn/learners/sample.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <ranges>
#include <vector>

namespace ncv::inline learn {
namespace {

constexpr int mostNewtonSteps = 100;
/// A change of a weight. Newton's next step would be about its square.
constexpr double smallNewtonStep = 1e-5;

Matrix scaledCases(const TrainingSet& training) {
    const PaddedRows rows = training.casesOf(training.sample().rows);
    using Stored = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
    return Eigen::Map<const Stored>(rows.row(0), training.rows(), static_cast<Eigen::Index>(rows.stride()))
        .leftCols(training.predictors());
}

struct Penalty {
    double ofSquares = 0; ///< Times |w|² / 2.
    double ofSizes = 0;   ///< Times |w|₁.

    double of(const Vector& weights) const {
        return ofSquares * weights.squaredNorm() / 2 + ofSizes * weights.lpNorm<1>();
    }
};

/// The weights that are best if the likelihood is as quadratic as it looks from `weights`.
Vector newtonTarget(const PartialLikelihood& likelihood, const Matrix& cases, const Vector& weights, Penalty penalty) {
    const Vector gradient = cases.transpose() * likelihood.gradient();
    Matrix curvature = likelihood.curvatureOf(cases);
    if (penalty.ofSizes == 0) {
        return weights - Cholesky(curvature, Vector::Constant(weights.size(), penalty.ofSquares))
                             .solve(gradient + penalty.ofSquares * weights);
    }
    Vector linear = curvature * weights - gradient;
    L1Quadratic problem{std::move(curvature), std::move(linear), weights,
                        Vector::Constant(weights.size(), penalty.ofSizes)};
    problem.solve({smallNewtonStep / 100, smallNewtonStep});
    return problem.w;
}

/// Newton's method, with each step halved until it does good. True if it converged.
bool minimise(PartialLikelihood& likelihood, const Matrix& cases, Vector& weights, Penalty penalty) {
    const auto valueAt = [&](const Vector& tried) { return likelihood.valueAt(cases * tried) + penalty.of(tried); };
    double value = valueAt(weights);
    for (int count = 0; count < mostNewtonSteps && weights.size() > 0; ++count) {
        refuseIfCancelled();
        Vector step = newtonTarget(likelihood, cases, weights, penalty) - weights;
        double next = valueAt(weights + step);
        while (!(next <= value) && step.lpNorm<Eigen::Infinity>() > smallNewtonStep && step.allFinite()) {
            next = valueAt(weights + (step /= 2));
        }
        if (!step.allFinite()) {
            return false;
        }
        weights += step;
        value = next;
        if (step.lpNorm<Eigen::Infinity>() <= smallNewtonStep) {
            return true;
        }
    }
    return weights.size() == 0;
}

/// With more predictors than rows, ZZ' = LL' gives cases L of the same fit, and fewer weights.
void fitCox(const TrainingSet& training, std::span<const Candidate> candidates, const FitVisitor& visit) {
    std::optional<Cholesky> factor;
    Matrix cases;
    if (training.predictors() > training.rows()) {
        constexpr double jitter = 1e-9; // Centred rows are dependent.
        const Matrix products = training.productsOfRows();
        factor.emplace(products, Vector::Constant(training.rows(), jitter * products.diagonal().mean()));
        cases = Matrix::Zero(training.rows(), training.rows());
        for (Eigen::Index row = 0; row < training.rows(); ++row) {
            factor->writeRowOfFactor(static_cast<std::size_t>(row), cases.col(row).data());
        }
        cases.transposeInPlace();
    } else {
        cases = scaledCases(training);
    }

    PartialLikelihood likelihood(training.data(), training.sample().rows);
    Vector weights = Vector::Zero(cases.cols());
    const std::vector<std::size_t> path = pathsAlong(candidates, "alpha").front();
    for (const std::size_t index : path | std::views::reverse) {
        const bool converged = minimise(likelihood, cases, weights, {.ofSquares = candidates[index].at("alpha")});
        visit(index, Fit::linear(factor ? training.combineRows(factor->solveUpper(weights)) : weights, 0, converged));
    }
}

/// Only the predictors that have a weight, or whose slope passes the penalty, take part in Newton's steps.
void fitSparseCox(const TrainingSet& training, std::span<const Candidate> candidates, const FitVisitor& visit) {
    const Matrix cases = scaledCases(training);
    PartialLikelihood likelihood(training.data(), training.sample().rows);
    Vector weights = Vector::Zero(cases.cols());
    const std::vector<std::size_t> path = pathsAlong(candidates, "alpha").front();
    for (const std::size_t index : path | std::views::reverse) {
        const Penalty penalty{.ofSizes = candidates[index].at("alpha") * training.sample().size()};
        std::vector<Eigen::Index> active;
        bool converged = true;
        for (std::size_t before = 0; converged; before = active.size()) {
            likelihood.valueAt(cases * weights);
            const Vector slopes = cases.transpose() * likelihood.gradient();
            for (Eigen::Index column = 0; column < cases.cols(); ++column) {
                const bool takesPart = weights[column] != 0 || std::abs(slopes[column]) > penalty.ofSizes;
                if (takesPart && !contains(std::span(active).first(before), column)) {
                    active.push_back(column);
                }
            }
            if (active.size() == before) {
                break;
            }
            Vector own = weights(active);
            converged = minimise(likelihood, cases(Eigen::all, active), own, penalty);
            weights(active) = own;
        }
        visit(index, Fit::linear(weights, 0, converged));
    }
}

} // namespace

Learner coxLearner() {
    return {.name = "cox",
            .problems = {ProblemType::Survival},
            .describe = [](const Outcome&) -> std::string { return "Cox regression (Cox 1972) with an L2 penalty"; },
            .parameters =
                [](const DataScale& scale) {
                    const double strongest = std::max(100.0, 10 * scale.predictors);
                    return std::vector<Hyperparameter>{{.name = "alpha",
                                                        .usual = {strongest / 10'000, strongest, 9},
                                                        .takesZero = true,
                                                        .isPenalty = true}};
                },
            .fit = fitCox};
}

Learner sparseCoxLearner() {
    return {.name = "cox_l1",
            .problems = {ProblemType::Survival},
            .describe = [](const Outcome&) -> std::string { return "Cox regression (Cox 1972) with an L1 penalty"; },
            .parameters =
                [](const DataScale& scale) {
                    const GridRange usual =
                        scale.predictors >= 100 ? GridRange{0.03, 0.3, 7} : GridRange{0.001, 0.1, 9};
                    return std::vector<Hyperparameter>{{.name = "alpha", .usual = usual, .isPenalty = true}};
                },
            .fit = fitSparseCox};
}

} // namespace ncv::inline learn
