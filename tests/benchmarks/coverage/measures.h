#pragma once

#include "tests/benchmarks/coverage/learners.h"
#include "tests/benchmarks/coverage/population.h"

#include <optional>
#include <span>
#include <string>

namespace ncv::simulation {

enum class Measure { Mse, Rmse, R2, Accuracy, Auc, F1 };

/// As the program's catalogue knows it.
std::string nameOf(Measure measure);

/// The score of some predictions. AUC and F1 have none on rows that lack a class.
std::optional<double> scoreOf(Measure measure, std::span<const double> truths, std::span<const double> predictions);

/// The score on all of the population.
double trueScoreOf(Measure measure, const Performance& performance, const Population& population);

} // namespace ncv::simulation
