#pragma once

#include <array>
#include <cstddef>
#include <random>
#include <vector>

namespace ncv::simulation {

constexpr std::size_t predictorCount = 16;

using Random = std::mt19937_64;
using Predictors = std::array<double, predictorCount>;
/// Indices into a data set.
using Rows = std::vector<std::size_t>;

/// The predictors that a model sees.
struct Columns {
    std::size_t first = 0;
    std::size_t count = 0;
};

enum class Target {
    NormalNoise, ///< A number: the weighted sum of the predictors, and normal noise.
    HeavyTails,  ///< The same with noise from Student's t.
    Classes      ///< 0 or 1.
};

/// Where data sets come from. The predictors are independent and normal with SD 1, within a class if there are classes.
/// That makes a fitted model's performance on new rows a matter of arithmetic.
struct Population {
    Target target = Target::NormalNoise;
    double effect = 0; ///< Each predictor's weight, or its mean in class 1. In class 0 its mean is 0.
    double noiseSd = 1;
    double positiveShare = 0.5; ///< Every data set has exactly this share of class 1.

    /// Of a numeric target.
    double variance() const { return predictorCount * effect * effect + noiseSd * noiseSd; }
};

struct Data {
    std::vector<Predictors> x;
    std::vector<double> y;
};

Data drawData(const Population& population, std::size_t rows, Random& random);

/// The share of a standard normal variable that lies below z.
double normalShareBelow(double z);

} // namespace ncv::simulation
