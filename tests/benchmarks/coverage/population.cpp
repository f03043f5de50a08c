#include "tests/benchmarks/coverage/population.h"

#include <cmath>
#include <numbers>
#include <numeric>

namespace ncv::simulation {
namespace {

constexpr double heavyTailDegrees = 5; // The fewest at which squared errors still have a variance.

/// With variance 1.
double drawNoise(Target target, Random& random) {
    if (target == Target::NormalNoise) {
        return std::normal_distribution<double>()(random);
    }
    const double sd = std::sqrt(heavyTailDegrees / (heavyTailDegrees - 2));
    return std::student_t_distribution<double>(heavyTailDegrees)(random) / sd;
}

Predictors drawPredictors(double mean, Random& random) {
    std::normal_distribution<double> normal(mean);
    Predictors predictors{};
    for (double& value : predictors) {
        value = normal(random);
    }
    return predictors;
}

} // namespace

Data drawData(const Population& population, std::size_t rows, Random& random) {
    const auto positives = static_cast<std::size_t>(std::lround(population.positiveShare * static_cast<double>(rows)));
    Data data;
    for (std::size_t row = 0; row < rows; ++row) {
        if (population.target == Target::Classes) {
            const double label = row < positives ? 1 : 0;
            data.x.push_back(drawPredictors(label * population.effect, random));
            data.y.push_back(label);
        } else {
            const Predictors& x = data.x.emplace_back(drawPredictors(0, random));
            const double signal = population.effect * std::accumulate(x.begin(), x.end(), 0.0);
            data.y.push_back(signal + population.noiseSd * drawNoise(population.target, random));
        }
    }
    return data;
}

double normalShareBelow(double z) {
    return std::erfc(-z / std::numbers::sqrt2) / 2;
}

} // namespace ncv::simulation
