#include "core/study/predictions/measures.h"

#include "core/base/ranges.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/predictions/ranking.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ncv::inline study {
namespace {

double meanLoss(const MeasuredRows& measured, Measure measure) {
    const double sum = sumOf(measured.rows, [&](RowIndex row) { return measured.lossOf(measure, row); });
    return sum / static_cast<double>(measured.rows.size());
}

std::optional<double> explainedShare(const MeasuredRows& measured) {
    const std::vector<double>& truth = measured.predictions.rows->truth;
    const auto count = static_cast<double>(measured.rows.size());
    // Summed as differences from the first value, the mean of a constant truth is exact.
    const double first = truth[measured.rows.front()];
    const double offset = sumOf(measured.rows, [&](RowIndex row) { return (truth[row] - first) / count; });
    const double variance =
        sumOf(measured.rows, [&](RowIndex row) { return std::pow(truth[row] - first - offset, 2) / count; });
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
    return task == Task::Survival ? std::vector{CIndex, RocAuc, Brier} : std::vector{Rmse, Mse, Mae, R2};
}

std::optional<Measure> measureNamed(std::string_view metric, Task task) {
    using enum Measure;
    std::vector<Measure> known = measuresOf(task);
    if (task == Task::Binary) {
        append(known, {BalancedAccuracy, F1Macro, F1, Mcc});
    } else if (task == Task::Multiclass) {
        append(known, {Brier, Mcc});
    }
    const std::string key = metricKey(metric == "precision" ? "ppv" : metric == "recall" ? "sensitivity" : metric);
    const auto found = std::ranges::find(known, key, [](Measure measure) { return metricKey(keyword(measure)); });
    return found == known.end() ? std::nullopt : std::optional(*found);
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
        return predictions.givesRisks();
    default:
        return !countsClasses(measure) || predictions.callsClasses();
    }
}

double Confusion::actual(std::size_t truth) const {
    const auto row = std::span(counts_).subspan(truth * classes_, classes_);
    return sumOf(row);
}

double Confusion::called(std::size_t predicted) const {
    return sumOf(indices(classes_), [&](std::size_t truth) { return at(truth, predicted); });
}

double Confusion::right() const {
    return sumOf(indices(classes_), [&](std::size_t which) { return at(which, which); });
}

double Confusion::total() const {
    return sumOf(counts_);
}

ClassMoments::ClassMoments(const Confusion& confusion)
    : covariance(confusion.right() * confusion.total()),
      varianceOfCalls(std::pow(confusion.total(), 2)),
      varianceOfTruth(varianceOfCalls) {
    for (std::size_t which = 0; which < confusion.classes(); ++which) {
        covariance -= confusion.called(which) * confusion.actual(which);
        varianceOfCalls -= std::pow(confusion.called(which), 2);
        varianceOfTruth -= std::pow(confusion.actual(which), 2);
    }
}

std::optional<Share> shareIn(const Confusion& confusion, Measure measure, std::size_t positive) {
    const double found = confusion.at(positive, positive);
    const double actual = confusion.actual(positive);
    const double called = confusion.called(positive);
    switch (measure) {
    case Measure::Accuracy:
        return Share{confusion.right(), confusion.total()};
    case Measure::Sensitivity:
        return Share{found, actual};
    case Measure::Specificity:
        return Share{confusion.total() - actual - called + found, confusion.total() - actual};
    case Measure::Ppv:
        return Share{found, called};
    case Measure::Npv:
        return Share{confusion.total() - actual - called + found, confusion.total() - called};
    case Measure::F1:
        return Share{2 * found, actual + called};
    default:
        return std::nullopt;
    }
}

std::optional<double> measureIn(const Confusion& confusion, Measure measure, std::size_t positive) {
    if (measure == Measure::BalancedAccuracy || measure == Measure::F1Macro) {
        const Measure ofClass = measure == Measure::F1Macro ? Measure::F1 : Measure::Sensitivity;
        return meanOverClasses(confusion, [&](std::size_t which) { return *shareIn(confusion, ofClass, which); });
    }
    if (measure == Measure::Mcc) {
        const ClassMoments moments(confusion);
        const double spread = std::sqrt(moments.varianceOfCalls * moments.varianceOfTruth);
        return spread > 0 ? moments.covariance / spread : 0;
    }
    const std::optional<Share> share = shareIn(confusion, measure, positive);
    return share ? share->value() : std::nullopt;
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
    if (all.task == Task::Multiclass) {
        double squares = 0;
        for (std::size_t which = 0; which < all.classes.size(); ++which) {
            squares += std::pow(predictions.scoreOf(row, which) - (which == all.classAt(row) ? 1 : 0), 2);
        }
        return squares;
    }
    const double error = predictions.values[row] - all.truth[row];
    return measure == Measure::Mae ? std::abs(error) : error * error;
}

std::optional<Influence> MeasuredRows::ofTimes(Measure which) const {
    if (which == Measure::CIndex) {
        return concordanceOf(predictions, rows);
    }
    return which == Measure::RocAuc ? aucAtHorizon(predictions, rows) : brierAtHorizon(predictions, rows);
}

std::optional<double> MeasuredRows::measure(Measure which) const {
    if (rows.empty() || !canMeasure(which, predictions)) {
        return std::nullopt;
    }
    if (predictions.task() == Task::Survival) {
        const std::optional<Influence> influence = ofTimes(which);
        return influence ? std::optional(influence->value) : std::nullopt;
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
        return measureIn(confusion(), which, positive);
    }
}

double clippedProbability(double probability) {
    constexpr double epsilon = std::numeric_limits<double>::epsilon();
    return std::clamp(probability, epsilon, 1 - epsilon);
}

} // namespace ncv::inline study
