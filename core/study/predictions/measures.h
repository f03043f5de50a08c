#pragma once

#include "core/study/predictions/predictions.h"
#include "core/study/predictions/survival.h"

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace ncv::inline study {

// What can be measured on some of a model's rows. At the edges it follows scikit-learn.

enum class Measure {
    RocAuc,
    AveragePrecision,
    Brier,
    LogLoss,
    Accuracy,
    Sensitivity,
    Specificity,
    Ppv,
    Npv,
    CalibrationSlope,
    CalibrationIntercept,
    BalancedAccuracy,
    F1Macro,
    Rmse,
    Mse,
    Mae,
    R2,
    CIndex,
    F1,
    Mcc
};

constexpr auto keywordsOf(Measure /*any*/) {
    return std::to_array<std::string_view>({"roc_auc",
                                            "average_precision",
                                            "brier",
                                            "log_loss",
                                            "accuracy",
                                            "sensitivity",
                                            "specificity",
                                            "ppv",
                                            "npv",
                                            "calibration_slope",
                                            "calibration_intercept",
                                            "balanced_accuracy",
                                            "f1_macro",
                                            "rmse",
                                            "mse",
                                            "mae",
                                            "r2",
                                            "c_index",
                                            "f1",
                                            "mcc"});
}

/// The measures of a task, the leading one first.
std::vector<Measure> measuresOf(Task task);

/// The measure that a metric of that name is, if the task has it.
std::optional<Measure> measureNamed(std::string_view metric, Task task);

/// Whether the measure compares rows with each other, so that the scores of different fits must not be pooled for it.
constexpr bool ranksRows(Measure measure) {
    return measure == Measure::RocAuc || measure == Measure::AveragePrecision || measure == Measure::CIndex;
}

/// Whether the measure follows from the confusion matrix, and so from the threshold.
constexpr bool countsClasses(Measure measure) {
    return (measure >= Measure::Accuracy && measure <= Measure::Npv) || measure == Measure::BalancedAccuracy ||
           measure == Measure::F1Macro || measure >= Measure::F1;
}

/// Whether the model's kind of output can give the measure.
bool canMeasure(Measure measure, const Predictions& predictions);

/// Counts of rows, with the truth down and the prediction across. Means over repeats need not be whole.
class Confusion {
public:
    Confusion() = default;
    explicit Confusion(std::size_t classes) : classes_(classes), counts_(classes * classes) {}

    std::size_t classes() const { return classes_; }
    double& at(std::size_t truth, std::size_t predicted) { return counts_[truth * classes_ + predicted]; }
    double at(std::size_t truth, std::size_t predicted) const { return counts_[truth * classes_ + predicted]; }

    double actual(std::size_t truth) const;
    double called(std::size_t predicted) const;
    double right() const;
    double total() const;

    bool operator==(const Confusion&) const = default;

private:
    std::size_t classes_ = 0;
    std::vector<double> counts_;
};

/// `part` of `whole` rows.
struct Share {
    double part = 0;
    double whole = 0;

    std::optional<double> value() const { return whole > 0 ? std::optional(part / whole) : std::nullopt; }
};

/// Accuracy, or the sensitivity, specificity, PPV, NPV or F1 of one class against the rest. Absent for any other
/// measure.
std::optional<Share> shareIn(const Confusion& confusion, Measure measure, std::size_t positive = 1);

/// Any measure that counts classes. Absent where it has no rows.
std::optional<double> measureIn(const Confusion& confusion, Measure measure, std::size_t positive = 1);

/// The sums that make up Matthews' correlation, each times the square of the rows.
struct ClassMoments {
    double covariance = 0;
    double varianceOfCalls = 0;
    double varianceOfTruth = 0;

    explicit ClassMoments(const Confusion& confusion);
};

/// Some of a model's rows. It owns nothing.
struct MeasuredRows {
    const Predictions& predictions;
    std::span<const RowIndex> rows;
    double threshold = usualThreshold;
    std::size_t positive = 1; ///< The class that a share sets against the rest.

    Confusion confusion() const;

    /// What one row adds to accuracy, the Brier score, log loss, MSE or MAE, which are the means of these.
    double lossOf(Measure measure, RowIndex row) const;

    /// For times to an event: the C-index, or the AUC or the Brier score at the horizon.
    std::optional<Influence> ofTimes(Measure which) const;
    /// Absent where it has no meaning, as AUC on one class. The measures of calibration are not among them.
    std::optional<double> measure(Measure which) const;
};

/// Kept off 0 and 1 as in scikit-learn, so that its logarithm is finite.
double clippedProbability(double probability);

} // namespace ncv::inline study
