#include "core/study/predictions/measures.h"

#include "core/study/predictions/ranking.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace ncv {
namespace {

double meanLoss(const MeasuredRows& measured, Measure measure) {
    double sum = 0;
    for (const RowIndex row : measured.rows) {
        sum += measured.lossOf(measure, row);
    }
    return sum / static_cast<double>(measured.rows.size());
}

std::optional<double> explainedShare(const MeasuredRows& measured) {
    const std::vector<double>& truth = measured.predictions.rows->truth;
    const auto count = static_cast<double>(measured.rows.size());

    // Summed as differences from the first value, the mean of a constant truth is exact.
    const double first = truth[measured.rows.front()];
    double offset = 0;
    for (const RowIndex row : measured.rows) {
        offset += (truth[row] - first) / count;
    }
    double variance = 0;
    for (const RowIndex row : measured.rows) {
        variance += std::pow(truth[row] - first - offset, 2) / count;
    }
    return variance > 0 ? std::optional(1 - meanLoss(measured, Measure::Mse) / variance) : std::nullopt;
}

/// With several classes, the mean of each against the rest.
std::optional<double> rocAucOf(const MeasuredRows& measured) {
    const std::size_t classes = measured.predictions.rows->classes.size();
    const std::size_t first = measured.predictions.task() == Task::Binary ? 1 : 0;
    double sum = 0;
    for (std::size_t positive = first; positive < classes; ++positive) {
        const Ranking ranking = rankingOf(measured.predictions, measured.rows, positive);
        if (!ranking.hasBothClasses()) {
            return std::nullopt;
        }
        sum += ranking.areaUnderRoc();
    }
    return sum / static_cast<double>(classes - first);
}

/// The mean of `term` over the classes for which it has a value.
template <typename Term>
double meanOverClasses(const Confusion& confusion, Term term) {
    double sum = 0;
    double count = 0;
    for (std::size_t which = 0; which < confusion.classes(); ++which) {
        if (const std::optional<double> value = term(which).value()) {
            sum += *value;
            ++count;
        }
    }
    return sum / count;
}

std::optional<double> measureIn(const Confusion& confusion, Measure measure) {
    if (measure == Measure::BalancedAccuracy) {
        return meanOverClasses(
            confusion, [&](std::size_t which) { return Share{confusion.at(which, which), confusion.actual(which)}; });
    }
    if (measure == Measure::F1Macro) {
        return meanOverClasses(confusion, [&](std::size_t which) {
            return Share{2 * confusion.at(which, which), confusion.actual(which) + confusion.called(which)};
        });
    }
    const std::optional<Share> share = shareIn(confusion, measure);
    return share ? share->value() : std::nullopt;
}

} // namespace

std::vector<Measure> measuresOf(Task task) {
    using enum Measure;
    if (task == Task::Binary) {
        return {RocAuc, Accuracy, Sensitivity,      Specificity,         Ppv, Npv, AveragePrecision,
                Brier,  LogLoss,  CalibrationSlope, CalibrationIntercept};
    }
    if (task == Task::Multiclass) {
        return {Accuracy, BalancedAccuracy, F1Macro, LogLoss, RocAuc};
    }
    return {Rmse, Mse, Mae, R2};
}

bool canMeasure(Measure measure, const Predictions& predictions) {
    switch (measure) {
    case Measure::RocAuc:
    case Measure::AveragePrecision:
        return predictions.hasScores();
    case Measure::Brier:
    case Measure::LogLoss:
    case Measure::CalibrationSlope:
    case Measure::CalibrationIntercept:
        return predictions.output == OutputKind::Probabilities;
    default:
        return true;
    }
}

double Confusion::actual(std::size_t truth) const {
    const auto row = std::span(counts_).subspan(truth * classes_, classes_);
    return std::accumulate(row.begin(), row.end(), 0.0);
}

double Confusion::called(std::size_t predicted) const {
    double sum = 0;
    for (std::size_t truth = 0; truth < classes_; ++truth) {
        sum += at(truth, predicted);
    }
    return sum;
}

double Confusion::right() const {
    double sum = 0;
    for (std::size_t which = 0; which < classes_; ++which) {
        sum += at(which, which);
    }
    return sum;
}

double Confusion::total() const {
    return std::accumulate(counts_.begin(), counts_.end(), 0.0);
}

std::optional<Share> shareIn(const Confusion& confusion, Measure measure) {
    switch (measure) {
    case Measure::Accuracy:
        return Share{confusion.right(), confusion.total()};
    case Measure::Sensitivity:
        return Share{confusion.at(1, 1), confusion.actual(1)};
    case Measure::Specificity:
        return Share{confusion.at(0, 0), confusion.actual(0)};
    case Measure::Ppv:
        return Share{confusion.at(1, 1), confusion.called(1)};
    case Measure::Npv:
        return Share{confusion.at(0, 0), confusion.called(0)};
    default:
        return std::nullopt;
    }
}

Confusion MeasuredRows::confusion() const {
    Confusion counts(predictions.rows->classes.size());
    for (const RowIndex row : rows) {
        ++counts.at(predictions.rows->classAt(row), predictions.predictedClass(row, threshold));
    }
    return counts;
}

double MeasuredRows::lossOf(Measure measure, RowIndex row) const {
    const PredictedRows& all = *predictions.rows;
    if (measure == Measure::Accuracy) {
        return predictions.predictedClass(row, threshold) == all.classAt(row) ? 1 : 0;
    }
    if (measure == Measure::LogLoss) {
        const double given = predictions.scoreOf(row, all.classAt(row));
        const bool speaksOfOtherClass = all.task == Task::Binary && all.classAt(row) == 0;
        return -std::log(clippedProbability(speaksOfOtherClass ? 1 - given : given));
    }
    const double error = predictions.values[row] - all.truth[row];
    return measure == Measure::Mae ? std::abs(error) : error * error;
}

std::optional<double> MeasuredRows::measure(Measure which) const {
    if (rows.empty() || !canMeasure(which, predictions)) {
        return std::nullopt;
    }
    switch (which) {
    case Measure::RocAuc:
        return rocAucOf(*this);
    case Measure::AveragePrecision: {
        const Ranking ranking = rankingOf(predictions, rows);
        return ranking.hasBothClasses() ? std::optional(ranking.averagePrecision()) : std::nullopt;
    }
    case Measure::Brier:
    case Measure::LogLoss:
    case Measure::Mse:
    case Measure::Mae:
        return meanLoss(*this, which);
    case Measure::Rmse:
        return std::sqrt(meanLoss(*this, Measure::Mse));
    case Measure::R2:
        return explainedShare(*this);
    default:
        return measureIn(confusion(), which);
    }
}

double clippedProbability(double probability) {
    constexpr double epsilon = std::numeric_limits<double>::epsilon();
    return std::clamp(probability, epsilon, 1 - epsilon);
}

} // namespace ncv
