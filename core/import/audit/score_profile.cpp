#include "core/import/audit/score_profile.h"

#include "core/base/cancellation.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

namespace ncv::inline import {
namespace {

/// Beyond this, a series tells its precision by its first scores, and its repeats are not summed up one by one.
constexpr std::size_t mostExamined = 100;

} // namespace

NumberSample sampleOf(const Model& model, std::size_t metric, Field field, const std::string* repeat) {
    NumberSample sample;
    PrintedNumber number;
    for (std::size_t row = 0; row < model.folds.size(); ++row) {
        const auto score = cellAt(model, metric, row, field).number();
        if (!score || (repeat != nullptr && model.folds[row].repeat != *repeat)) {
            continue;
        }
        if (sample.size() < mostExamined) {
            number = *PrintedNumber::read(exactText(*score));
        }
        number.value = *score;
        sample.add(number, model.folds[row].size.number().value_or(1));
    }
    return sample;
}

ScoreProfile::ScoreProfile(const Study& study) {
    for (const Model& model : study.models) {
        refuseIfCancelled();
        std::set<std::string> repeats = setOf(model.folds, &Fold::repeat);
        for (std::size_t metric = 0; metric < study.metrics.size(); ++metric) {
            const NumberSample outer = sampleOf(model, metric, Field::Outer);
            addOuterScores(outer);
            addSummaries(outer);
            addSummaries(sampleOf(model, metric, Field::Inner));
            addSummaries(sampleOf(model, metric, Field::Train));
            if (repeats.size() > 1 && repeats.size() <= mostExamined) {
                for (const std::string& repeat : repeats) {
                    addSummaries(sampleOf(model, metric, Field::Outer, &repeat));
                }
            }
        }
    }
    for (Figures* figures : {&summaries_, &spreads_, &scores_}) {
        std::ranges::sort(figures->all, {}, &Figure::magnitude);
    }
}

void ScoreProfile::addOuterScores(const NumberSample& sample) {
    if (sample.size() == 0) {
        return;
    }
    Range range{.low = std::numeric_limits<double>::infinity(), .unit = 2 * sample.slack()};
    for (const double score : sample.values()) {
        range.low = std::min(range.low, std::abs(score));
        range.high = std::max(range.high, std::abs(score));
    }
    ranges_.push_back(range);
}

void ScoreProfile::addSummaries(const NumberSample& sample) {
    for (const double score : sample.values()) {
        scores_.add(score, sample.slack());
    }
    for (const Statistic statistic : {Statistic::Mean, Statistic::Median}) {
        for (const double figure : sample.figures(statistic)) {
            summaries_.add(figure, sample.slack());
        }
    }
    for (const double variance : sample.figures(Statistic::Variance)) {
        spreads_.add(variance, 0);
    }
    for (const Statistic statistic : {Statistic::Sd, Statistic::Se}) {
        for (const double spread : sample.figures(statistic)) {
            for (const double factor : marginFactors) {
                spreads_.add(factor * spread, factor * sample.slack());
            }
        }
    }
}

void ScoreProfile::Figures::add(double figure, double slack) {
    all.push_back({std::abs(figure), slack});
    widestSlack = std::max(widestSlack, slack);
}

bool ScoreProfile::Figures::has(PrintedNumber number, double mostSlack) const {
    const double reach = number.unit + widestSlack;
    auto figure = std::ranges::lower_bound(all, number.value - reach, {}, &Figure::magnitude);
    for (; figure != all.end() && figure->magnitude <= number.value + reach; ++figure) {
        if (number.shows(figure->magnitude, std::min(figure->slack, mostSlack))) {
            return true;
        }
    }
    return false;
}

bool ScoreProfile::isAmong(const Figures& figures, PrintedNumber number, double mostSlack) const {
    // One that is of the scores' own size is on their scale. A hundredth of it would pass for any small spread.
    if (isNearScores(number)) {
        return figures.has(number, mostSlack);
    }
    return std::ranges::any_of(onEachScale(number),
                               [&](PrintedNumber scaled) { return figures.has(scaled, mostSlack); });
}

bool ScoreProfile::isSummary(PrintedNumber number, double mostSlack) const {
    return isAmong(summaries_, number, mostSlack);
}

bool ScoreProfile::isSpread(PrintedNumber number) const {
    return isAmong(spreads_, number, 1);
}

bool ScoreProfile::isScore(PrintedNumber number) const {
    return isAmong(scores_, number, 0);
}

bool ScoreProfile::isNearScores(PrintedNumber number) const {
    // Folds seldom differ by more than this factor. Settings such as 0.5 and 0.1 have fewer digits than scores.
    constexpr double widestRatio = 2;
    constexpr double leastSteps = 10;
    constexpr double roundingError = 1e-9;
    return std::ranges::any_of(ranges_, [&](const Range& range) {
        // Scores that all lie below 1 are shares.
        const double highest = range.high <= 1 ? std::min(range.high * widestRatio, 1.0) : range.high * widestRatio;
        const bool isNear = number.value >= range.low / widestRatio && number.value <= highest;
        const bool hasTwoDigits = number.value >= leastSteps * number.unit;
        const bool isAsFine = range.unit < 1 && number.unit <= range.unit * (1 + roundingError);
        return isNear && (hasTwoDigits || isAsFine);
    });
}

bool ScoreProfile::resemblesScores(PrintedNumber number) const {
    return std::ranges::any_of(onEachScale(number), [&](PrintedNumber scaled) { return isNearScores(scaled); });
}

bool ScoreProfile::resolvesScores(PrintedNumber number) const {
    constexpr double leastSteps = 20;
    return std::ranges::any_of(ranges_, [&](const Range& range) {
        const bool isWithin = number.value >= range.low && number.value <= range.high;
        return isWithin && leastSteps * (number.unit + range.unit) <= range.high - range.low;
    });
}

bool ScoreProfile::hasWholeScores() const {
    return std::ranges::any_of(ranges_, [](const Range& range) { return range.unit >= 1 && range.high > 1; });
}

} // namespace ncv::inline import
