#include "core/stats/folds/fold_checks.h"

#include "core/base/text.h"
#include "core/stats/distributions.h"
#include "core/stats/moments.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <string>
#include <string_view>

namespace ncv {
namespace {

/// "Split 1" alone says nothing, since scikit-learn calls the folds of K-fold so too.
std::optional<Resampling> resamplingOfLabel(std::string_view label) {
    std::string letters = lowerCase(label);
    std::erase_if(letters, [](char c) { return isDigit(c) || contains(" _-.#:/", c); });
    if (letters.starts_with("bootstrap") || isOneOf(letters, "boot|bootrep|bootsample")) {
        return Resampling::Bootstrap;
    }
    if (letters.starts_with("montecarlo") ||
        isOneOf(letters, "mc|mccv|mcsplit|mcrun|randomsplit|shuffle|shufflesplit|subsample|holdout|lgocv")) {
        return Resampling::RandomSplits;
    }
    if (letters == "resample") {
        return Resampling::Either;
    }
    return std::nullopt;
}

} // namespace

std::optional<FarFold> farthestFold(std::span<const FoldValues> folds) {
    std::vector<double> scores;
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < folds.size(); ++row) {
        if (folds[row].outer) {
            scores.push_back(*folds[row].outer);
            rows.push_back(row);
        }
    }
    if (scores.size() < 5) {
        return std::nullopt;
    }
    const auto n = static_cast<double>(scores.size());
    const double mean = meanOf(scores);
    const auto farthest = std::ranges::max_element(scores, {}, [&](double score) { return std::abs(score - mean); });
    const double score = *farthest;
    const std::size_t row = rows[static_cast<std::size_t>(farthest - scores.begin())];
    scores.erase(farthest);

    // Grubbs's statistic in its equivalent form: the score's t value against the others, Bonferroni-adjusted.
    const double sd = std::sqrt(squaredDeviations(scores) / (n - 2));
    if (sd == 0) {
        return std::nullopt;
    }
    const double t = std::abs(score - meanOf(scores)) / (sd * std::sqrt(n / (n - 1)));
    if (std::isfinite(t) && 2 * n * studentUpperTail(t, n - 2) >= 0.01) {
        return std::nullopt;
    }
    return FarFold{row, std::ranges::min(scores), std::ranges::max(scores)};
}

bool canFindFarFold(std::span<const FoldValues> folds) {
    constexpr std::size_t fewestScores = 5;
    constexpr std::size_t fewestValues = 3; // The farthest, and two that differ among the others.
    std::size_t scores = 0;
    std::set<double> values;
    for (const FoldValues& fold : folds) {
        if (fold.outer) {
            ++scores;
            values.insert(*fold.outer);
        }
        if (scores >= fewestScores && values.size() >= fewestValues) {
            return true;
        }
    }
    return false;
}

std::vector<std::size_t> strayZeros(std::span<const FoldValues> folds) {
    std::vector<std::size_t> zeros;
    std::vector<double> others;
    for (std::size_t row = 0; row < folds.size(); ++row) {
        if (folds[row].outer == 0.0) {
            zeros.push_back(row);
        } else if (folds[row].outer) {
            others.push_back(*folds[row].outer);
        }
    }
    if (zeros.empty() || others.size() < 2) {
        return {};
    }

    const auto [lowest, highest] = std::ranges::minmax(others);
    const bool isFartherThanTheirRange = lowest > highest - lowest;
    const bool isHitOrMiss = lowest == highest && (lowest == 1 || lowest == 100); // As leave-one-out scores are.
    if (!isFartherThanTheirRange || isHitOrMiss) {
        return {};
    }
    return zeros;
}

std::optional<Resampling> resamplingNamedBy(std::span<const Fold> folds) {
    if (folds.size() < 2) {
        return std::nullopt;
    }
    // One label alone could be the initials of a site or a subject.
    const auto first = resamplingOfLabel(folds[0].label);
    return first == resamplingOfLabel(folds[1].label) ? first : std::nullopt;
}

std::optional<SizeRange> sizeRange(const ModelAnalysis& model) {
    std::vector<double> sizes;
    for (const FoldValues& fold : model.folds) {
        if (!fold.size) {
            return std::nullopt;
        }
        sizes.push_back(*fold.size);
    }
    return SizeRange{std::ranges::min(sizes), std::ranges::max(sizes), meanOf(sizes)};
}

bool rowsAreCounted(const ModelAnalysis& model, std::optional<double> statedRatio) {
    const std::optional<double> rows = rowsInAll(model, statedRatio);
    if (!rows || statedRatio || model.shape.folds < 2 || model.folds.size() != model.shape.rows()) {
        return false;
    }
    const auto addSize = [](double sum, const FoldValues& fold) { return sum + *fold.size; };
    const double heldOut = std::accumulate(model.folds.begin(), model.folds.end(), 0.0, addSize);
    return heldOut == *rows * static_cast<double>(model.shape.repeats);
}

std::optional<double> rowsInAll(const ModelAnalysis& model, std::optional<double> statedRatio) {
    const auto sizes = sizeRange(model);
    if (!sizes) {
        return std::nullopt;
    }
    return std::round(sizes->mean * (statedRatio ? 1 + 1 / *statedRatio : static_cast<double>(model.shape.folds)));
}

} // namespace ncv
