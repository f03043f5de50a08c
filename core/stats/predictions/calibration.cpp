#include "core/stats/predictions/calibration.h"

#include "core/study/predictions/predictions.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace ncv::inline stats {
namespace {

/// The log-odds are `intercept + slope × logit`.
struct Line {
    double intercept = 0;
    double slope = 0;
};

/// The log-likelihood of a line, with its gradient and its information matrix.
struct LineFit {
    double likelihood = 0;
    Line gradient;
    double ofIntercept = 0;
    double ofBoth = 0;
    double ofSlope = 0;

    double determinant() const { return ofIntercept * ofSlope - ofBoth * ofBoth; }
};

struct BestLine {
    Line line;
    LineFit fit;
};

/// The logistic regression of the true classes on the logits of their predicted probabilities.
class CalibrationModel {
public:
    explicit CalibrationModel(const MeasuredRows& measured) {
        for (const RowIndex row : measured.rows) {
            const double probability = clippedProbability(measured.predictions.values[row]);
            logits_.push_back(std::log(probability / (1 - probability)));
            truth_.push_back(measured.predictions.rows->truth[row]);
        }
    }

    /// Whether each class has a row above one of the other. Otherwise the best slope is infinite.
    bool classesOverlap() const {
        constexpr double infinity = std::numeric_limits<double>::infinity();
        std::array lowest{infinity, infinity};
        std::array highest{-infinity, -infinity};
        for (std::size_t row = 0; row < truth_.size(); ++row) {
            const auto which = static_cast<std::size_t>(truth_[row]);
            lowest.at(which) = std::min(lowest.at(which), logits_[row]);
            highest.at(which) = std::max(highest.at(which), logits_[row]);
        }
        return highest[0] > lowest[1] && highest[1] > lowest[0];
    }

    bool hasBothClasses() const { return std::ranges::min(truth_) < std::ranges::max(truth_); }

    /// Each row's score over the information, as in a sandwich estimate. `weights` is a row of the inverse information.
    std::vector<double> termsOf(Line line, Line weights) const {
        std::vector<double> terms;
        terms.reserve(truth_.size());
        for (std::size_t row = 0; row < truth_.size(); ++row) {
            const double fitted = 1 / (1 + std::exp(-line.intercept - line.slope * logits_[row]));
            terms.push_back((truth_[row] - fitted) * (weights.intercept + weights.slope * logits_[row]));
        }
        return terms;
    }

    /// Newton's method, with steps that are halved while they lose likelihood. `stepOf` gives the full step.
    template <typename Step>
    std::optional<BestLine> maximise(Line line, Step stepOf) const {
        constexpr int mostFits = 200;
        constexpr double tolerance = 1e-9;
        constexpr double roundingOfLikelihood = 1e-11;
        LineFit fit = fitOf(line);
        double share = 1;
        for (int fits = 0; fits < mostFits; ++fits) {
            const Line step = stepOf(fit);
            if (std::abs(step.intercept) + std::abs(step.slope) < tolerance) {
                return BestLine{line, fit};
            }
            const Line next{line.intercept + share * step.intercept, line.slope + share * step.slope};
            const LineFit nextFit = fitOf(next);
            if (nextFit.likelihood >= fit.likelihood - roundingOfLikelihood * std::abs(fit.likelihood)) {
                line = next;
                fit = nextFit;
                share = 1;
            } else {
                share /= 2;
            }
        }
        return std::nullopt;
    }

private:
    LineFit fitOf(Line line) const {
        LineFit fit;
        for (std::size_t row = 0; row < truth_.size(); ++row) {
            const double logit = logits_[row];
            const double logOdds = line.intercept + line.slope * logit;
            const double smallOdds = std::exp(-std::abs(logOdds));
            const double probability = (logOdds > 0 ? 1 : smallOdds) / (1 + smallOdds);
            const double weight = smallOdds / ((1 + smallOdds) * (1 + smallOdds));

            fit.likelihood += truth_[row] * logOdds - std::max(logOdds, 0.0) - std::log1p(smallOdds);
            fit.gradient.intercept += truth_[row] - probability;
            fit.gradient.slope += (truth_[row] - probability) * logit;
            fit.ofIntercept += weight;
            fit.ofBoth += weight * logit;
            fit.ofSlope += weight * logit * logit;
        }
        return fit;
    }

    std::vector<double> logits_;
    std::vector<double> truth_;
};

} // namespace

std::optional<Influence> calibrationSlope(const MeasuredRows& measured) {
    const CalibrationModel model(measured);
    if (!model.classesOverlap()) {
        return std::nullopt;
    }
    const auto best = model.maximise({}, [](const LineFit& fit) {
        const Line& gradient = fit.gradient;
        return Line{(fit.ofSlope * gradient.intercept - fit.ofBoth * gradient.slope) / fit.determinant(),
                    (fit.ofIntercept * gradient.slope - fit.ofBoth * gradient.intercept) / fit.determinant()};
    });
    if (!best) {
        return std::nullopt;
    }
    const LineFit& fit = best->fit;
    return Influence{best->line.slope,
                     model.termsOf(best->line, {-fit.ofBoth / fit.determinant(), fit.ofIntercept / fit.determinant()})};
}

std::optional<Influence> calibrationIntercept(const MeasuredRows& measured) {
    const CalibrationModel model(measured);
    if (!model.hasBothClasses()) {
        return std::nullopt;
    }
    const auto best = model.maximise(
        {.slope = 1}, [](const LineFit& fit) { return Line{fit.gradient.intercept / fit.ofIntercept, 0}; });
    if (!best) {
        return std::nullopt;
    }
    return Influence{best->line.intercept, model.termsOf(best->line, {1 / best->fit.ofIntercept, 0})};
}

std::vector<CalibrationBin> calibrationBins(const Ranking& ranking, std::size_t count) {
    const double rowsPerBin = (ranking.positives() + ranking.negatives()) / static_cast<double>(count);
    std::vector<CalibrationBin> bins;
    Ranking::Step before;
    double endOfBin = 0;
    for (const Ranking::Step& step : ranking.steps) {
        const double rowsBefore = before.positives + before.negatives;
        if (rowsBefore >= endOfBin) {
            bins.emplace_back();
            endOfBin = (std::floor(rowsBefore / rowsPerBin) + 1) * rowsPerBin;
        }
        const double rows = step.positives + step.negatives - rowsBefore;
        bins.back().predicted += rows * step.score;
        bins.back().observed.part += step.positives - before.positives;
        bins.back().observed.whole += rows;
        before = step;
    }

    for (CalibrationBin& bin : bins) {
        bin.predicted /= bin.observed.whole;
    }
    std::ranges::reverse(bins);
    return bins;
}

} // namespace ncv::inline stats
