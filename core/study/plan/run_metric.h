#pragma once

#include "core/study/metrics/metric.h"
#include "core/study/predictions/measures.h"

#include <array>
#include <string_view>

namespace ncv::inline study {

/// The measures that a run can be tuned and scored by, under scikit-learn's names. The functions below go by the order.
enum class RunMetric {
    R2,
    Rmse,
    Mse,
    Mae,
    CIndex,
    RocAuc,
    Accuracy,
    BalancedAccuracy,
    F1Macro,
    Mcc,
    LogLoss,
    Brier,
    AveragePrecision,
    F1,
    Precision,
    Recall,
    Specificity
};

constexpr auto keywordsOf(RunMetric /*any*/) {
    return std::to_array<std::string_view>({"r2", "rmse", "mse", "mae", "c_index", "roc_auc", "accuracy",
                                            "balanced_accuracy", "f1_macro", "mcc", "log_loss", "brier",
                                            "average_precision", "f1", "precision", "recall", "specificity"});
}

constexpr Measure measureOf(RunMetric metric) {
    using enum Measure;
    constexpr std::array measures{
        R2,         Rmse, Mse,     Mae,   CIndex,           RocAuc, Accuracy, BalancedAccuracy,
        F1Macro,    Mcc,  LogLoss, Brier, AveragePrecision, F1,     Ppv,      Sensitivity,
        Specificity};
    return measures.at(static_cast<std::size_t>(metric));
}

constexpr ProblemType problemOf(RunMetric metric) {
    if (metric == RunMetric::CIndex) {
        return ProblemType::Survival;
    }
    return metric <= RunMetric::Mae ? ProblemType::Regression : ProblemType::Classification;
}

constexpr bool needsOnlySquaredError(RunMetric metric) {
    return metric <= RunMetric::Mse;
}

constexpr bool needsTwoClasses(RunMetric metric) {
    return metric >= RunMetric::AveragePrecision;
}

constexpr bool ranksRows(RunMetric metric) {
    return ranksRows(measureOf(metric));
}

constexpr bool needsProbabilities(RunMetric metric, std::size_t classes) {
    return metric == RunMetric::LogLoss || metric == RunMetric::Brier || (metric == RunMetric::RocAuc && classes > 2);
}

} // namespace ncv::inline study
