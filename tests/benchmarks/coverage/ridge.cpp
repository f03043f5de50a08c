#include "tests/benchmarks/coverage/learners.h"

#include <Eigen/Cholesky>

#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numbers>

namespace ncv::simulation {
namespace {

constexpr std::size_t innerFolds = 3;
constexpr std::array penalties{0.1, 10.0, 100.0, 1000.0};

// A row's terms are its predictors, a 1 for the intercept, and its target. A model that sees fewer predictors than
// the most has zeros for the others, since Eigen is much faster at fixed sizes.
constexpr int mostPredictors = predictorCount / 2;
constexpr int interceptTerm = mostPredictors;
constexpr int weightCount = mostPredictors + 1;
constexpr int termCount = weightCount + 1;

using Terms = Eigen::Matrix<double, termCount, 1>;
using CrossProducts = Eigen::Matrix<double, termCount, termCount>;
using Weights = Eigen::Matrix<double, weightCount, 1>;

Terms termsOf(const Predictors& x, double y, Columns columns) {
    Terms terms = Terms::Zero();
    for (std::size_t column = 0; column < columns.count; ++column) {
        terms(static_cast<int>(column)) = x[columns.first + column];
    }
    terms(interceptTerm) = 1;
    terms(termCount - 1) = y;
    return terms;
}

Weights solveRidge(const CrossProducts& products, double penalty) {
    Eigen::Matrix<double, weightCount, weightCount> system = products.topLeftCorner<weightCount, weightCount>();
    system.diagonal().head<mostPredictors>().array() += penalty;
    return system.llt().solve(products.topRightCorner<weightCount, 1>());
}

/// The sum over the rows that gave the products.
double squaredErrors(const CrossProducts& products, const Weights& weights) {
    Terms residual;
    residual << weights, -1;
    return residual.dot(products.lazyProduct(residual));
}

class TunedRidge final : public FittedModel {
public:
    TunedRidge(const Data& data, const Rows& training, Columns columns) : columns_(columns) {
        std::array<CrossProducts, innerFolds> heldOut;
        heldOut.fill(CrossProducts::Zero());
        for (std::size_t position = 0; position < training.size(); ++position) {
            const Terms terms = termsOf(data.x[training[position]], data.y[training[position]], columns);
            heldOut[position % innerFolds].noalias() += terms.lazyProduct(terms.transpose());
        }
        CrossProducts all = CrossProducts::Zero();
        for (const CrossProducts& products : heldOut) {
            all += products;
        }

        double leastError = std::numeric_limits<double>::infinity();
        double bestPenalty = 0;
        for (const double penalty : penalties) {
            std::array<Weights, innerFolds> weights;
            double error = 0;
            for (std::size_t fold = 0; fold < innerFolds; ++fold) {
                weights[fold] = solveRidge(all - heldOut[fold], penalty);
                error += squaredErrors(heldOut[fold], weights[fold]);
            }
            if (error < leastError) {
                leastError = error;
                bestPenalty = penalty;
                innerWeights_ = weights;
            }
        }
        weights_ = solveRidge(all, bestPenalty);
    }

    double predict(const Predictors& x) const override { return predictWith(weights_, x); }

    Performance performanceOn(const Population& population) const override {
        const double intercept = weights_(interceptTerm);
        const double sd = weights_.head<mostPredictors>().norm();
        // The covariance of the prediction with a numeric target, or the distance between its means in the classes.
        const double signal = population.effect * weights_.head<mostPredictors>().sum();
        if (population.target != Target::Classes) {
            return {.mse = population.variance() - 2 * signal + sd * sd + intercept * intercept};
        }
        return {.sensitivity = normalShareBelow((intercept + signal - classThreshold) / sd),
                .specificity = normalShareBelow((classThreshold - intercept) / sd),
                .auc = normalShareBelow(signal / (std::numbers::sqrt2 * sd))};
    }

    std::vector<double> innerPredictions(const Data& data, const Rows& training) const override {
        std::vector<double> predictions(training.size());
        for (std::size_t position = 0; position < training.size(); ++position) {
            predictions[position] = predictWith(innerWeights_[position % innerFolds], data.x[training[position]]);
        }
        return predictions;
    }

private:
    double predictWith(const Weights& weights, const Predictors& x) const {
        double prediction = weights(interceptTerm);
        for (std::size_t column = 0; column < columns_.count; ++column) {
            prediction += weights(static_cast<int>(column)) * x[columns_.first + column];
        }
        return prediction;
    }

    Columns columns_;
    Weights weights_;
    std::array<Weights, innerFolds> innerWeights_;
};

} // namespace

std::unique_ptr<FittedModel> fitTunedRidge(const Data& data, const Rows& training, Columns columns) {
    return std::make_unique<TunedRidge>(data, training, columns);
}

} // namespace ncv::simulation
