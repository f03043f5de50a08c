#include "core/learn/scoring.h"

#include "core/study/predictions/measures.h"
#include "core/study/predictions/ranking.h"

#include <Eigen/Core>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <utility>

namespace ncv::inline learn {
namespace {

using Values = std::span<const double>;

/// Probabilities are worked out only where the metric needs them.
Predictions predictionsOf(RunMetric metric, const Shared<PredictedRows>& rows, const Outputs& outputs, double cut) {
    if (!rows->areClasses()) {
        return {rows, rows->task == Task::Regression ? OutputKind::Values : OutputKind::Ranks, outputs.values};
    }
    if (needsProbabilities(metric, rows->classes.size())) {
        return {rows, OutputKind::Probabilities, outputs.probabilities()};
    }
    Predictions predictions{rows, OutputKind::DecisionValues, outputs.values};
    if (cut != 0 && !ranksRows(metric)) {
        std::ranges::for_each(predictions.values, [=](double& value) { value -= cut; });
    }
    return predictions;
}

Eigen::Map<const Eigen::VectorXd> asVector(Values values) {
    return {values.data(), std::ssize(values)};
}

} // namespace

std::size_t Outputs::predictedClass(std::size_t row) const {
    const Values scores = Values(values).subspan(row * width, width);
    return static_cast<std::size_t>(width == 1 ? scores[0] > 0 : std::ranges::max_element(scores) - scores.begin());
}

std::vector<double> Outputs::probabilities() const {
    std::vector<double> result = values;
    for (std::size_t row = 0; row < rows(); ++row) {
        const std::span<double> scores = std::span(result).subspan(row * width, width);
        if (width == 1) {
            scores[0] = 1 / (1 + std::exp(-scores[0]));
            continue;
        }
        const double highest = std::ranges::max(scores);
        double sum = 0;
        for (double& score : scores) {
            score = std::exp(score - highest);
            sum += score;
        }
        for (double& score : scores) {
            score /= sum;
        }
    }
    return result;
}

double scoreOfSquares(RunMetric metric, double errors, double deviations, double count) {
    if (metric == RunMetric::Mse) {
        return errors / count;
    }
    if (metric != RunMetric::R2) {
        return std::sqrt(errors / count);
    }
    if (deviations > 0) {
        return 1 - errors / deviations;
    }
    // For a constant target, scikit-learn's R² is 1 if the predictions are perfect and 0 otherwise.
    return errors == 0 ? 1 : 0;
}

Truth::Truth(const EncodedData& data, const RowSet& rows) : all_(indexList<RowIndex>(rows.size())) {
    PredictedRows own{.task = data.outcome.task(), .classes = data.outcome.labels};
    for (const std::uint32_t row : rows) {
        own.truth.push_back(data.y[row]);
        if (data.outcome.isTimes()) {
            own.events.push_back(data.events[row]);
        }
    }
    if (data.outcome.isNumbers() && !rows.empty()) {
        // As differences from the first value, a constant target has no deviation at all.
        const Eigen::ArrayXd differences = asVector(own.truth).array() - own.truth.front();
        deviations_ = (differences - differences.mean()).square().sum();
    }
    rows_ = Shared(std::move(own));
}

double Truth::scoreOf(RunMetric metric, const Outputs& outputs, double cut) const {
    if (needsOnlySquaredError(metric) && (all_.size() > 1 || metric != RunMetric::R2)) {
        return scoreOfSquares(metric, (asVector(outputs.values) - asVector(rows_->truth)).squaredNorm(), deviations_,
                              static_cast<double>(all_.size()));
    }

    const Predictions predictions = predictionsOf(metric, rows_, outputs, cut);
    if (const std::optional<double> score = MeasuredRows{predictions, all_}.measure(measureOf(metric))) {
        return *score;
    }
    // As in scikit-learn, a share of no rows is 0.
    return countsClasses(measureOf(metric)) ? 0 : std::numeric_limits<double>::quiet_NaN();
}

double cutFor(ThresholdRule rule, std::vector<double> outputs, std::vector<double> truth) {
    const RowList all = indexList<RowIndex>(truth.size());
    const Ranking ranking = rankingOf(
        {Shared(PredictedRows{.truth = std::move(truth)}), OutputKind::DecisionValues, std::move(outputs)}, all);
    const auto sensitivityAt = [&](const Ranking::Step& step) { return step.positives / ranking.positives(); };
    const auto specificityAt = [&](const Ranking::Step& step) {
        return (ranking.negatives() - step.negatives) / ranking.negatives();
    };

    // The rows of the steps before `end` are called positive.
    const std::vector<Ranking::Step>& steps = ranking.steps;
    auto end = steps.begin();
    switch (rule.aim) {
    case ThresholdRule::Aim::Youden:
        end = std::ranges::max_element(
                  steps, {}, [&](const Ranking::Step& step) { return sensitivityAt(step) + specificityAt(step); }) +
              1;
        break;
    case ThresholdRule::Aim::Sensitivity:
        end =
            std::ranges::find_if(steps, [&](const Ranking::Step& step) { return sensitivityAt(step) >= rule.least; }) +
            1;
        break;
    case ThresholdRule::Aim::Specificity:
        end = std::ranges::find_if(steps, [&](const Ranking::Step& step) { return specificityAt(step) < rule.least; });
    }

    if (end == steps.begin()) {
        return steps.front().score;
    }
    return end == steps.end() ? steps.back().score - 1 : std::prev(end)->score / 2 + end->score / 2;
}

} // namespace ncv::inline learn
