#include "core/stats/predictions/row_rule.h"

#include "core/base/moments.h"
#include "core/base/ranges.h"
#include "core/stats/distributions.h"
#include "core/stats/folds/recommended.h"
#include "core/stats/predictions/influence.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace ncv::inline stats {
namespace {

double rowsBehind(const MeasuredRows& measured, Measure measure) {
    const PredictedRows& all = *measured.predictions.rows;
    if (ranksRows(measure) && !all.areClasses()) {
        return static_cast<double>(
            std::ranges::count_if(measured.rows, [&](RowIndex row) { return all.hasEvent(row); }));
    }
    if (ranksRows(measure)) {
        std::vector<double> sizes(all.classes.size());
        std::ranges::for_each(measured.rows, [&](RowIndex row) { ++sizes[all.classAt(row)]; });
        return std::ranges::min(sizes);
    }
    if (measure >= Measure::Sensitivity && measure <= Measure::Npv) {
        return shareIn(measured.confusion(), measure, measured.positive)->whole;
    }
    return static_cast<double>(measured.rows.size());
}

/// For an amount that cannot be negative, and whose error grows with it.
Interval intervalOfAmount(double amount, double critical, double error) {
    const double factor = amount > 0 ? std::exp(critical * error / amount) : 1;
    return {amount / factor, amount * factor, critical};
}

} // namespace

double inOwnUnits(double value, Measure measure) {
    return measure == Measure::Rmse ? std::sqrt(value) : value;
}

RowRule::RowRule(RowInputs inputs) : inputs_(std::move(inputs)), repeats_(inputs_.predictions->rows->byRepeat()) {
    const PredictedRows& all = *inputs_.predictions->rows;
    if (all.hasFolds() && all.folds.size() < all.size()) {
        folds_ = all.byFold();
    }

    const std::size_t groups = all.group.empty() ? 0 : std::ranges::max(all.group) + std::size_t{1};
    unitOfRow_.resize(all.size());
    for (std::size_t repeat = 0; repeat < repeats_.size(); ++repeat) {
        for (std::size_t index = 0; index < repeats_[repeat].size(); ++index) {
            const RowIndex row = repeats_[repeat][index];
            if (inputs_.isInOrderOfTime) {
                unitOfRow_[row] = repeat * blocksOfTime + index * blocksOfTime / repeats_[repeat].size();
            } else {
                unitOfRow_[row] = groups > 0 ? repeat * groups + all.group[row] : row;
            }
        }
    }

    std::vector<bool> isSeen(std::ranges::max(unitOfRow_) + 1);
    for (const RowIndex row : repeats_.front()) {
        units_ += isSeen[unitOfRow_[row]] ? 0U : 1U;
        isSeen[unitOfRow_[row]] = true;
    }
    critical_ = units_ < 2 ? 0 : studentCritical(inputs_.level, static_cast<double>(units_ - 1));
}

bool RowRule::scoresOnlyFolds() const {
    constexpr std::size_t fewestRowsPerFold = 5;
    const Predictions& predictions = *inputs_.predictions;
    if (!predictions.hasScores() || folds_.empty() || unitOfRow_.size() < fewestRowsPerFold * folds_.size()) {
        return false;
    }
    const std::size_t which = predictions.rows->classes.size() - 1;
    return std::ranges::all_of(folds_, [&](const RowList& fold) {
        return std::ranges::all_of(fold, [&](RowIndex row) {
            return predictions.scoreOf(row, which) == predictions.scoreOf(fold.front(), which);
        });
    });
}

void RowRule::addFolds(RowSample& sample, Measure measure, std::size_t positive) const {
    std::vector<double> values;
    std::vector<double> sizes;
    for (const RowList& fold : folds_) {
        sample.ofFolds.push_back(valueOf({*inputs_.predictions, fold, inputs_.threshold, positive}, measure));
        if (sample.ofFolds.back()) {
            values.push_back(*sample.ofFolds.back());
            sizes.push_back(static_cast<double>(fold.size()));
        }
    }
    if (ranksRows(measure) && !values.empty()) {
        const bool areUnequal = std::ranges::max(sizes) >= 2 * std::ranges::min(sizes);
        sample.estimate = areUnequal ? weightedMeanOf(values, sizes) : meanOf(values);
    }
}

std::optional<RowSample> RowRule::sampleOf(Measure measure, std::size_t positive) const {
    const Measure ofRows = measure == Measure::Rmse ? Measure::Mse : measure;
    RowSample sample{.measure = measure, .ofUnits = std::vector<double>(std::ranges::max(unitOfRow_) + 1)};
    std::vector<double> values;
    bool hasTerms = units_ > 1;
    for (const RowList& rows : repeats_) {
        const MeasuredRows measured{*inputs_.predictions, rows, inputs_.threshold, positive};
        const std::optional<Influence> influence = influenceOn(measured, ofRows);
        if (!influence) {
            return std::nullopt;
        }
        values.push_back(influence->value);
        sample.rowsBehind += rowsBehind(measured, measure) / static_cast<double>(repeats_.size());
        hasTerms = hasTerms && !influence->terms.empty();
        for (std::size_t index = 0; index < influence->terms.size(); ++index) {
            sample.ofUnits[unitOfRow_[rows[index]]] += influence->terms[index];
        }
    }
    sample.estimate = sample.pooled = meanOf(values);
    if (!hasTerms) {
        sample.ofUnits.clear();
    } else if (ranksRows(measure) && scoresOnlyFolds()) {
        std::ranges::fill(sample.ofUnits, 0);
    }
    addFolds(sample, ofRows, positive);
    return sample;
}

double RowRule::varianceOf(const RowSample& sample) const {
    return varianceOf(std::transform_reduce(sample.ofUnits.begin(), sample.ofUnits.end(), sample.ofUnits.begin(), 0.0),
                      sample.ofFolds);
}

double RowRule::varianceOf(double squares, const std::vector<std::optional<double>>& ofFolds) const {
    const auto units = static_cast<double>(units_);
    const auto repeats = static_cast<double>(repeats_.size());
    const double amongUnits = units / (units - 1) * squares / repeats;

    std::vector<double> folds;
    for (const std::optional<double>& fold : ofFolds) {
        appendIfAny(folds, fold);
    }
    const auto count = static_cast<double>(folds.size());
    const double amongFolds = count < 2 ? 0 : squaredDeviations(folds) / (count - 1) * repeats / count;
    return allowance() * std::max(amongUnits, amongFolds);
}

/// A perfect figure has no variance, yet is not certain: it then rests on the units behind it.
Interval RowRule::intervalOfProportion(double centre, double variance, const RowSample& sample) const {
    constexpr double roundingError = 1e-12;
    const double proportion = std::clamp(centre, 0.0, 1.0);
    const double spread = proportion * (1 - proportion);
    double size = std::min(sample.rowsBehind, static_cast<double>(units_)) / allowance();
    if (variance > roundingError * roundingError && spread > roundingError) {
        const bool isShareOfRows = sample.measure >= Measure::Accuracy && sample.measure <= Measure::Npv;
        size = isShareOfRows ? std::min(spread / variance, sample.rowsBehind) : spread / variance;
    }
    return wilsonInterval(proportion, size, critical_);
}

std::optional<Interval> RowRule::intervalAbout(double centre, const RowSample& sample) const {
    if (sample.ofUnits.empty()) {
        return std::nullopt;
    }
    const double variance = varianceOf(sample);
    const double error = std::sqrt(variance);
    const bool isBinary = inputs_.predictions->task() != Task::Multiclass;
    Interval interval;
    switch (sample.measure) {
    case Measure::CalibrationSlope:
    case Measure::CalibrationIntercept:
    case Measure::Mcc:
        interval = Interval::around(centre, critical_, error);
        break;
    case Measure::R2:
        interval = intervalOfAmount(1 - centre, critical_, error);
        interval = {1 - interval.high, 1 - interval.low, critical_};
        break;
    case Measure::Brier:
        interval =
            isBinary ? intervalOfProportion(centre, variance, sample) : intervalOfAmount(centre, critical_, error);
        break;
    case Measure::LogLoss:
    case Measure::Mse:
    case Measure::Mae:
    case Measure::Rmse:
        interval = intervalOfAmount(centre, critical_, error);
        interval = {inOwnUnits(interval.low, sample.measure), inOwnUnits(interval.high, sample.measure), critical_};
        break;
    default:
        interval = intervalOfProportion(centre, variance, sample);
    }
    const bool isOfUse = interval.low < interval.high && std::isfinite(interval.high - interval.low);
    return isOfUse ? std::optional(interval) : std::nullopt;
}

std::optional<RowDifference> RowRule::differenceOf(const RowSample& own, const RowRule& otherRule,
                                                   const RowSample& other) const {
    const PredictedRows& rows = *inputs_.predictions->rows;
    const PredictedRows& otherRows = *otherRule.inputs_.predictions->rows;
    const bool areShared = &rows == &otherRows;
    if (own.ofUnits.empty() || own.ofUnits.size() != other.ofUnits.size() ||
        !(areShared || (pairRowByRow(rows, otherRows) && unitOfRow_ == otherRule.unitOfRow_))) {
        return std::nullopt;
    }

    const double squares = std::transform_reduce(own.ofUnits.begin(), own.ofUnits.end(), other.ofUnits.begin(), 0.0,
                                                 std::plus(), [](double a, double b) { return (a - b) * (a - b); });
    std::vector<std::optional<double>> ofFolds;
    const bool haveSameFolds = own.ofFolds.size() == other.ofFolds.size() && (areShared || rows.fold == otherRows.fold);
    for (std::size_t fold = 0; haveSameFolds && fold < own.ofFolds.size(); ++fold) {
        if (own.ofFolds[fold] && other.ofFolds[fold]) {
            ofFolds.emplace_back(*own.ofFolds[fold] - *other.ofFolds[fold]);
        }
    }

    const double a = inOwnUnits(own.estimate, own.measure);
    const double b = inOwnUnits(other.estimate, own.measure);
    // A difference of two roots is that of the squares, divided by the sum of the roots.
    const double error =
        std::sqrt(varianceOf(squares, ofFolds)) / (own.measure == Measure::Rmse && a + b > 0 ? a + b : 1);
    return RowDifference{a - b, error, static_cast<double>(units_ - 1), Interval::around(a - b, critical_, error)};
}

} // namespace ncv::inline stats
