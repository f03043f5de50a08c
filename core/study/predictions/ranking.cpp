#include "core/study/predictions/ranking.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

namespace ncv {

Ranking::Step Ranking::above(double cut) const {
    const auto end = std::ranges::partition_point(steps, [&](const Step& step) { return step.score > cut; });
    return end == steps.begin() ? Step() : *std::prev(end);
}

double Ranking::areaUnderRoc() const {
    double area = 0;
    Step before;
    for (const Step& step : steps) {
        area += (step.negatives - before.negatives) * (step.positives + before.positives) / 2;
        before = step;
    }
    return area / (positives() * negatives());
}

double Ranking::averagePrecision() const {
    double sum = 0;
    double found = 0;
    for (const Step& step : steps) {
        sum += (step.positives - found) * step.positives / (step.positives + step.negatives);
        found = step.positives;
    }
    return sum / positives();
}

double Ranking::placementOf(double score, bool isPositive) const {
    const auto own = std::ranges::partition_point(steps, [&](const Step& step) { return step.score > score; });
    const Step higher = own == steps.begin() ? Step() : *std::prev(own);
    if (isPositive) {
        return 1 - (higher.negatives + own->negatives) / 2 / negatives();
    }
    return (higher.positives + own->positives) / 2 / positives();
}

Ranking rankingOf(const Predictions& predictions, std::span<const RowIndex> rows, std::size_t positive) {
    std::vector<std::pair<double, bool>> cases;
    cases.reserve(rows.size());
    for (const RowIndex row : rows) {
        cases.emplace_back(predictions.scoreOf(row, positive), predictions.rows->classAt(row) == positive);
    }
    std::ranges::sort(cases, std::greater(), &std::pair<double, bool>::first);

    Ranking ranking;
    Ranking::Step soFar;
    for (const auto& [score, isPositive] : cases) {
        if (ranking.steps.empty() || score != soFar.score) {
            ranking.steps.emplace_back();
        }
        soFar.score = score;
        ++(isPositive ? soFar.positives : soFar.negatives);
        ranking.steps.back() = soFar;
    }
    return ranking;
}

} // namespace ncv
