#include "core/learn/threshold.h"

#include "core/study/predictions/ranking.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace ncv::inline learn {

double cutFor(ThresholdRule rule, std::vector<double> outputs, std::vector<double> truth) {
    RowList all(truth.size());
    std::iota(all.begin(), all.end(), 0);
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
