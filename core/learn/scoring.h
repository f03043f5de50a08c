#pragma once

#include "core/base/keywords.h"
#include "core/study/metrics/metric.h"

#include <array>
#include <span>
#include <string_view>

namespace ncv {

/// The order matters to the two functions below: first the metrics of squared errors, then MAE, then those of classes.
enum class RunMetric { R2, Rmse, Mse, Mae, RocAuc, Accuracy, BalancedAccuracy, F1, LogLoss, Brier };

template <>
struct Keywords<RunMetric> {
    static constexpr std::array<std::string_view, 10> words{
        "r2", "rmse", "mse", "mae", "roc_auc", "accuracy", "balanced_accuracy", "f1", "log_loss", "brier"};
};

constexpr ProblemType problemOf(RunMetric metric) {
    return metric <= RunMetric::Mae ? ProblemType::Regression : ProblemType::Classification;
}
constexpr bool needsOnlySquaredError(RunMetric metric) {
    return metric <= RunMetric::Mse;
}

/// R², RMSE or MSE, from the sums of squared errors and of the target's squared deviations.
double scoreOfSquares(RunMetric metric, double errors, double deviations, double count);
/// Follows scikit-learn at the edges. For classes, `predicted` holds log-odds and `truth` holds 0 and 1.
double scoreOf(RunMetric metric, std::span<const double> truth, std::span<const double> predicted);

} // namespace ncv
