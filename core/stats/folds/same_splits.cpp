#include "core/stats/folds/same_splits.h"

#include "core/base/moments.h"
#include "core/base/ranges.h"
#include "core/stats/distributions.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace ncv::inline stats {
namespace {

std::vector<std::string> distinctLabels(std::span<const Fold> folds, std::string Fold::* label) {
    const std::set<std::string> labels = setOf(folds, [&](const Fold& fold) { return fold.*label; });
    return {labels.begin(), labels.end()};
}

std::size_t indexAmong(const std::vector<std::string>& sorted, const std::string& label) {
    return static_cast<std::size_t>(std::ranges::lower_bound(sorted, label) - sorted.begin());
}

} // namespace

SeedGrid::SeedGrid(std::span<const Fold> labels, std::span<const FoldValues> folds)
    : repeats_(distinctLabels(labels, &Fold::repeat)), splits_(distinctLabels(labels, &Fold::label)) {
    // Where the labels run on through the repeats, no fold recurs.
    if (repeats_.size() * splits_.size() >= 2 * labels.size()) {
        repeats_.clear();
        return;
    }
    scores_.resize(repeats_.size() * splits_.size());
    for (std::size_t row = 0; row < labels.size(); ++row) {
        splitOfRow_.push_back(indexAmong(splits_, labels[row].label));
        scores_[indexAmong(repeats_, labels[row].repeat) * splits_.size() + splitOfRow_.back()] = folds[row].outer;
    }
}

std::vector<std::size_t> SeedGrid::completeSplits() const {
    std::vector<std::size_t> complete;
    for (std::size_t split = 0; split < splits_.size(); ++split) {
        bool isComplete = true;
        for (std::size_t repeat = 0; repeat < repeats_.size(); ++repeat) {
            isComplete = isComplete && at(repeat, split);
        }
        if (isComplete) {
            complete.push_back(split);
        }
    }
    return complete;
}

std::vector<FoldValues> SeedGrid::meansOfFolds() const {
    std::vector<FoldValues> means;
    for (std::size_t split = 0; split < splits_.size(); ++split) {
        std::vector<double> scores;
        for (std::size_t repeat = 0; repeat < repeats_.size(); ++repeat) {
            appendIfAny(scores, at(repeat, split));
        }
        means.push_back({.outer = scores.empty() ? std::nullopt : std::optional(meanOf(scores))});
    }
    return means;
}

std::optional<double> SeedGrid::sdAmongSeeds() const {
    const std::vector<std::size_t> splits = completeSplits();
    std::vector<double> means(repeats_.size());
    for (std::size_t repeat = 0; repeat < repeats_.size(); ++repeat) {
        for (const std::size_t split : splits) {
            means[repeat] += *at(repeat, split) / static_cast<double>(splits.size());
        }
    }
    return splits.empty() ? std::nullopt
                          : std::optional(standardDeviation(means, static_cast<double>(means.size() - 1)));
}

std::optional<SeedGrid> SeedGrid::minus(const SeedGrid& other) const {
    if (repeats_ != other.repeats_ || splits_ != other.splits_) {
        return std::nullopt;
    }
    SeedGrid difference = *this;
    std::ranges::transform(scores_, other.scores_, difference.scores_.begin(),
                           [](const auto& a, const auto& b) { return a && b ? std::optional(*a - *b) : std::nullopt; });
    return difference;
}

double SeedGrid::pOfFolds() const {
    const std::vector<std::size_t> splits = completeSplits();
    if (splits.size() < 2) {
        return 1;
    }
    const auto folds = static_cast<double>(splits.size());
    const auto repeats = static_cast<double>(repeats_.size());
    std::vector<double> ofRepeat(repeats_.size());
    std::vector<double> ofFold(splits.size());
    for (std::size_t repeat = 0; repeat < repeats_.size(); ++repeat) {
        for (std::size_t index = 0; index < splits.size(); ++index) {
            ofRepeat[repeat] += *at(repeat, splits[index]) / folds;
            ofFold[index] += *at(repeat, splits[index]) / repeats;
        }
    }
    const double mean = meanOf(ofFold);
    double residual = 0;
    for (std::size_t repeat = 0; repeat < repeats_.size(); ++repeat) {
        for (std::size_t index = 0; index < splits.size(); ++index) {
            residual += std::pow(*at(repeat, splits[index]) - ofRepeat[repeat] - ofFold[index] + mean, 2);
        }
    }

    // Equal scores, or a constant difference, leave only rounding error to explain.
    constexpr double roundingError = 1e-9;
    const double explained = repeats * squaredDeviations(ofFold);
    if (std::sqrt(explained) <= roundingError * std::max(std::abs(mean), roundingError)) {
        return 1;
    }
    const double f = explained * (repeats - 1) / residual;
    if (f <= 1) {
        return 1; // Far from any threshold, and the tail is slow to work out.
    }
    return std::isfinite(f) ? fisherUpperTail(f, folds - 1, (folds - 1) * (repeats - 1)) : 0;
}

bool showSameSplits(std::span<const SeedGrid> grids) {
    constexpr double threshold = 0.001;
    double least = 1;
    double series = 0;
    for (std::size_t a = 0; a < grids.size(); ++a) {
        least = std::min(least, grids[a].pOfFolds());
        ++series;
        for (std::size_t b = 0; b < a; ++b) {
            if (const std::optional<SeedGrid> difference = grids[a].minus(grids[b])) {
                least = std::min(least, difference->pOfFolds());
                ++series;
            }
        }
    }
    return series > 0 && least * series < threshold;
}

} // namespace ncv::inline stats
