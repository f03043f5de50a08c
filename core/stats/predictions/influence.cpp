#include "core/stats/predictions/influence.h"

#include "core/base/moments.h"
#include "core/stats/predictions/calibration.h"
#include "core/study/predictions/predictions.h"
#include "core/study/predictions/ranking.h"

#include <algorithm>
#include <cmath>

namespace ncv::inline stats {
namespace {

using Terms = std::vector<double>;

/// DeLong et al.'s (1988). With several classes, the mean of each against the rest.
std::optional<Influence> influenceOnAuc(const MeasuredRows& measured) {
    const Predictions& predictions = measured.predictions;
    const std::size_t classes = predictions.rows->classes.size();
    const std::size_t first = predictions.task() == Task::Binary ? 1 : 0;
    const auto count = static_cast<double>(classes - first);
    Influence influence{.terms = Terms(measured.rows.size())};
    for (std::size_t positive = first; positive < classes; ++positive) {
        const Ranking ranking = rankingOf(predictions, measured.rows, positive);
        if (!ranking.hasBothClasses()) {
            return std::nullopt;
        }
        const double area = ranking.areaUnderRoc();
        influence.value += area / count;
        if (ranking.positives() < 2 || ranking.negatives() < 2) {
            influence.terms.clear();
        }
        for (std::size_t index = 0; index < influence.terms.size(); ++index) {
            const RowIndex row = measured.rows[index];
            const bool isPositive = predictions.rows->classAt(row) == positive;
            const double size = isPositive ? ranking.positives() : ranking.negatives();
            influence.terms[index] += (ranking.placementOf(predictions.scoreOf(row, positive), isPositive) - area) /
                                      std::sqrt(size * (size - 1)) / count;
        }
    }
    return influence;
}

/// A row moves its own precision if it is positive, and that of every positive row that it does not rank below.
std::optional<Influence> influenceOnAveragePrecision(const MeasuredRows& measured) {
    const Ranking ranking = rankingOf(measured.predictions, measured.rows);
    if (!ranking.hasBothClasses()) {
        return std::nullopt;
    }
    Influence influence{ranking.averagePrecision()};
    const std::vector<Ranking::Step>& steps = ranking.steps;
    Terms ofPositive(steps.size());
    Terms ofNegative(steps.size());
    double gain = 0;
    double loss = 0;
    for (std::size_t step = steps.size(); step-- > 0;) {
        const double rows = steps[step].positives + steps[step].negatives;
        const double precision = steps[step].positives / rows;
        const double positivesHere = steps[step].positives - (step == 0 ? 0 : steps[step - 1].positives);
        gain += positivesHere * (1 - precision) / rows;
        loss += positivesHere * precision / rows;
        ofPositive[step] = (precision - influence.value + gain) / ranking.positives();
        ofNegative[step] = -loss / ranking.positives();
    }

    for (const RowIndex row : measured.rows) {
        const auto step =
            std::ranges::lower_bound(steps, measured.predictions.values[row], std::greater(), &Ranking::Step::score);
        const Terms& ofClass = measured.predictions.rows->classAt(row) == 1 ? ofPositive : ofNegative;
        influence.terms.push_back(ofClass[static_cast<std::size_t>(step - steps.begin())]);
    }
    return influence;
}

/// Bayle et al.'s (2020).
Terms termsOfMeanLoss(const MeasuredRows& measured, Measure measure, double mean) {
    Terms terms;
    terms.reserve(measured.rows.size());
    for (const RowIndex row : measured.rows) {
        terms.push_back((measured.lossOf(measure, row) - mean) / static_cast<double>(measured.rows.size()));
    }
    return terms;
}

Terms termsOfR2(const MeasuredRows& measured, double r2) {
    Terms terms;
    for (const RowIndex row : measured.rows) {
        terms.push_back(measured.predictions.rows->truth[row]);
    }
    const double mean = meanOf(terms);
    const double total = squaredDeviations(terms);
    for (std::size_t index = 0; index < terms.size(); ++index) {
        const double error = measured.lossOf(Measure::Mse, measured.rows[index]);
        terms[index] = ((1 - r2) * std::pow(terms[index] - mean, 2) - error) / total;
    }
    return terms;
}

/// The terms of the measures that follow from a confusion matrix, which are alike for the rows of one cell.
class CellTerms {
public:
    CellTerms(const Confusion& confusion, Measure measure, std::size_t positive)
        : measure_(measure),
          positive_(positive),
          moments_(confusion),
          right_(confusion.right()),
          total_(confusion.total()) {
        const Measure ofClass = measure == Measure::BalancedAccuracy                     ? Measure::Sensitivity
                                : measure == Measure::F1Macro || measure == Measure::Mcc ? Measure::F1
                                                                                         : measure;
        for (std::size_t which = 0; which < confusion.classes(); ++which) {
            shares_.push_back(*shareIn(confusion, ofClass, which));
            actual_.push_back(confusion.actual(which));
            called_.push_back(confusion.called(which));
            classesWithShare_ += shares_.back().whole > 0 ? 1 : 0;
        }
    }

    double of(std::size_t truth, std::size_t call) const {
        if (measure_ == Measure::Mcc) {
            return ofCorrelation(truth, call);
        }
        if (measure_ == Measure::BalancedAccuracy) {
            return ofShare(Measure::Sensitivity, truth, truth, call) / classesWithShare_;
        }
        if (measure_ == Measure::F1Macro) {
            const double ofCall = call == truth ? 0 : ofShare(Measure::F1, call, truth, call);
            return (ofShare(Measure::F1, truth, truth, call) + ofCall) / classesWithShare_;
        }
        return ofShare(measure_, positive_, truth, call);
    }

private:
    /// A share is Σa/Σb, and a row's term (a − θb)/Σb.
    double ofShare(Measure measure, std::size_t which, std::size_t truth, std::size_t call) const {
        const double isTrue = truth == which ? 1 : 0;
        const double isCalled = call == which ? 1 : 0;
        Share own{2 * isTrue * isCalled, isTrue + isCalled};
        if (measure == Measure::Sensitivity || measure == Measure::Ppv) {
            own = {isTrue * isCalled, measure == Measure::Ppv ? isCalled : isTrue};
        } else if (measure == Measure::Specificity || measure == Measure::Npv) {
            own = {(1 - isTrue) * (1 - isCalled), 1 - (measure == Measure::Npv ? isCalled : isTrue)};
        }
        const Share& all = shares_[which];
        return (own.part - *all.value() * own.whole) / all.whole;
    }

    /// The derivative by the cell's count.
    double ofCorrelation(std::size_t truth, std::size_t call) const {
        const double spread = std::sqrt(moments_.varianceOfCalls * moments_.varianceOfTruth);
        if (spread == 0) {
            return 0;
        }
        const double ofCovariance = (truth == call ? total_ : 0) + right_ - actual_[call] - called_[truth];
        const double ofSpread =
            (total_ - called_[call]) / moments_.varianceOfCalls + (total_ - actual_[truth]) / moments_.varianceOfTruth;
        return (ofCovariance - moments_.covariance * ofSpread) / spread;
    }

    Measure measure_;
    std::size_t positive_;
    ClassMoments moments_;
    double right_;
    double total_;
    double classesWithShare_ = 0;
    std::vector<Share> shares_;  ///< One for each class.
    std::vector<double> actual_; ///< One for each class.
    std::vector<double> called_; ///< One for each class.
};

Terms termsOfCounts(const MeasuredRows& measured, Measure measure) {
    const Predictions& predictions = measured.predictions;
    const CellTerms cells(measured.confusion(), measure, measured.positive);
    Terms terms;
    terms.reserve(measured.rows.size());
    for (const RowIndex row : measured.rows) {
        terms.push_back(cells.of(predictions.rows->classAt(row), predictions.predictedClass(row, measured.threshold)));
    }
    return terms;
}

bool isOfCalibration(Measure measure) {
    return measure == Measure::CalibrationSlope || measure == Measure::CalibrationIntercept;
}

} // namespace

std::optional<Influence> influenceOn(const MeasuredRows& measured, Measure measure) {
    if (measured.rows.empty() || !canMeasure(measure, measured.predictions)) {
        return std::nullopt;
    }
    if (measured.predictions.task() == Task::Survival) {
        return measured.ofTimes(measure);
    }
    if (isOfCalibration(measure)) {
        return measure == Measure::CalibrationSlope ? calibrationSlope(measured) : calibrationIntercept(measured);
    }
    if (ranksRows(measure)) {
        return measure == Measure::RocAuc ? influenceOnAuc(measured) : influenceOnAveragePrecision(measured);
    }

    const std::optional<double> value = measured.measure(measure);
    if (!value) {
        return std::nullopt;
    }
    if (measure == Measure::R2) {
        return Influence{*value, termsOfR2(measured, *value)};
    }
    const bool isMeanLoss = measure == Measure::Accuracy || !countsClasses(measure);
    return Influence{*value,
                     isMeanLoss ? termsOfMeanLoss(measured, measure, *value) : termsOfCounts(measured, measure)};
}

std::optional<double> valueOf(const MeasuredRows& measured, Measure measure) {
    if (!isOfCalibration(measure)) {
        return measured.measure(measure);
    }
    const std::optional<Influence> influence = influenceOn(measured, measure);
    return influence ? std::optional(influence->value) : std::nullopt;
}

} // namespace ncv::inline stats
