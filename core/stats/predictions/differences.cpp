#include "core/stats/predictions/differences.h"

#include "core/stats/folds/summary.h"
#include "core/stats/predictions/influence.h"
#include "core/study/predictions/measures.h"
#include "core/study/predictions/predictions.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <optional>
#include <utility>

namespace ncv {
namespace {

/// Each repeat's terms of the models, which are worked out once however many pairs need them.
class InfluenceCache {
public:
    /// Empty if some repeat has none.
    const std::vector<Influence>& of(const PooledModel& model, Measure measure) {
        const auto [entry, isNew] = influences_.try_emplace({model.model, measure});
        if (!isNew) {
            return entry->second;
        }
        for (const RowList& rows : model.predictions().rows->byRepeat()) {
            std::optional<Influence> influence =
                influenceOn({model.predictions(), rows, model.inputs.threshold}, measure);
            if (!influence) {
                entry->second.clear();
                break;
            }
            entry->second.push_back(std::move(*influence));
        }
        return entry->second;
    }

private:
    std::map<std::pair<std::size_t, Measure>, std::vector<Influence>> influences_;
};

Measure firstSharedMeasure(const PooledModel& a, const PooledModel& b) {
    const auto isShared = [&](const PooledFigure& figure) {
        return figure.interval && b.figure(figure.measure).interval;
    };
    const auto found = std::ranges::find_if(a.figures, isShared);
    return found == a.figures.end() ? a.leading().measure : found->measure;
}

void compareRows(PooledDifference& pair, const PooledModel& a, const PooledModel& b, InfluenceCache& cache) {
    const Measure ofRows = pair.measure == Measure::Rmse ? Measure::Mse : pair.measure;
    const std::vector<Influence>& ofA = cache.of(a, ofRows);
    const std::vector<Influence>& ofB = cache.of(b, ofRows);
    if (ofA.empty() || ofB.empty()) {
        return;
    }

    const std::vector<RowList> repeats = a.predictions().rows->byRepeat();
    double variance = 0;
    for (std::size_t repeat = 0; repeat < repeats.size(); ++repeat) {
        std::vector<double> terms(repeats[repeat].size());
        std::ranges::transform(ofA[repeat].terms, ofB[repeat].terms, terms.begin(), std::minus());
        variance += varianceOf(terms, {a.predictions(), repeats[repeat]}) / static_cast<double>(repeats.size());
    }

    const double valueOfA = *a.figure(pair.measure).value;
    const double valueOfB = *b.figure(pair.measure).value;
    pair.difference = valueOfA - valueOfB;
    if (variance == 0) {
        return;
    }

    // A difference of two roots is that of the squares, divided by the sum of the roots.
    const double scale = pair.measure == Measure::Rmse ? 1 / (valueOfA + valueOfB) : 1;
    const double error = scale * std::sqrt(std::max(a.inputs.inflation, b.inputs.inflation) * variance);
    pair.interval = Interval::around(*pair.difference, a.inputs.z, error);
    pair.p = std::erfc(std::abs(*pair.difference) / error / std::numbers::sqrt2);
}

} // namespace

std::vector<PooledDifference> differencesAmong(const std::vector<PooledModel>& models, const Study& study) {
    InfluenceCache cache;
    std::vector<PooledDifference> differences;
    for (std::size_t first = 0; first < models.size(); ++first) {
        for (std::size_t second = first + 1; second < models.size(); ++second) {
            const PooledModel& a = models[first];
            const PooledModel& b = models[second];
            if (a.predictions().task() != b.predictions().task() ||
                study.models[a.model].dataSet != study.models[b.model].dataSet) {
                continue;
            }
            PooledDifference& pair =
                differences.emplace_back(PooledDifference{first, second, firstSharedMeasure(a, b)});
            if (pairRowByRow(*a.predictions().rows, *b.predictions().rows)) {
                compareRows(pair, a, b, cache);
            }
        }
    }
    return differences;
}

} // namespace ncv
