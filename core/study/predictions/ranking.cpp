#include "core/study/predictions/ranking.h"

#include <boost/sort/spreadsort/float_sort.hpp>

#include <algorithm>
#include <iterator>

namespace ncv::inline study {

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
    std::vector<double> positives;
    std::vector<double> negatives;
    for (const RowIndex row : rows) {
        // Adding zero turns -0 into 0.
        (predictions.rows->classAt(row) == positive ? positives : negatives)
            .push_back(predictions.scoreOf(row, positive) + 0.0);
    }
    // Sorting is most of the cost of scoring, and this is about three times as quick as std::sort.
    boost::sort::spreadsort::float_sort(positives.begin(), positives.end());
    boost::sort::spreadsort::float_sort(negatives.begin(), negatives.end());

    Ranking ranking;
    ranking.steps.reserve(rows.size());
    Ranking::Step soFar;
    while (!positives.empty() || !negatives.empty()) {
        const bool isPositive = negatives.empty() || (!positives.empty() && positives.back() > negatives.back());
        std::vector<double>& scores = isPositive ? positives : negatives;
        if (ranking.steps.empty() || scores.back() != soFar.score) {
            ranking.steps.emplace_back();
        }
        soFar.score = scores.back();
        scores.pop_back();
        ++(isPositive ? soFar.positives : soFar.negatives);
        ranking.steps.back() = soFar;
    }
    return ranking;
}

} // namespace ncv::inline study
