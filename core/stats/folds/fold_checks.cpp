#include "core/stats/folds/fold_checks.h"

#include "core/base/moments.h"
#include "core/base/text.h"
#include "core/stats/distributions.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <string>
#include <string_view>

namespace ncv::inline stats {
namespace {

// These were chosen by simulation, so that clean data seldom has a far fold or a stray zero.
constexpr std::size_t fewestScoresForFarFold = 5;
constexpr double farFoldLevel = 0.002;
constexpr double longTailLevel = 0.005;
constexpr double leastRelativeGap = 0.05; // Scores that agree closely make a harmless gap look large.
constexpr double rangesAtScaleEnd = 3;    // Scores pile up at the end of a scale, so their range understates chance.
constexpr std::size_t fewestValuesBesideZero = 3;
constexpr double rangesAboveOrdinaryZero = 2;

/// Grubbs's test in its equivalent form: the score's t value against the others, Bonferroni-adjusted.
bool failsGrubbsTest(double score, std::span<const double> others, double level) {
    const auto n = static_cast<double>(others.size() + 1);
    const double sd = standardDeviation(others, n - 2);
    const double t = std::abs(score - meanOf(others)) / (sd * std::sqrt(n / (n - 1)));
    return !std::isfinite(t) || 2 * n * studentUpperTail(t, n - 2) < level;
}

/// Whether the score is farther from the nearest of the others than they are from each other.
bool standsApart(double score, std::span<const double> others, std::optional<double> perfectScore) {
    const auto [lowest, highest] = std::ranges::minmax(others);
    const double gap = std::max(score - highest, lowest - score);
    const double magnitude = std::max(std::abs(lowest), std::abs(highest));
    if (lowest == highest || gap <= leastRelativeGap * magnitude) {
        return false;
    }
    const bool reachScaleEnd = lowest <= 0 || highest == perfectScore;
    const double ranges = reachScaleEnd ? rangesAtScaleEnd : 1;
    return gap > ranges * (highest - lowest);
}

/// Whether the score is the worst, but no outlier once the distances from the perfect score are on a log scale.
bool liesInLongTail(double score, std::span<const double> others, double perfectScore) {
    std::vector<double> logShares;
    for (const double other : others) {
        const double shareOfDistance = (other - perfectScore) / (score - perfectScore);
        if (shareOfDistance <= 0 || shareOfDistance >= 1) {
            return false;
        }
        logShares.push_back(std::log(shareOfDistance));
    }
    return !failsGrubbsTest(0, logShares, longTailLevel); // The score's own share is 1.
}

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

std::optional<FarFold> farthestFold(std::span<const FoldValues> folds, const ScoreScale& scale) {
    std::vector<double> scores;
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < folds.size(); ++row) {
        if (folds[row].outer) {
            scores.push_back(*folds[row].outer);
            rows.push_back(row);
        }
    }
    if (scores.size() < fewestScoresForFarFold) {
        return std::nullopt;
    }
    const double mean = meanOf(scores);
    const auto farthest = std::ranges::max_element(scores, {}, [&](double score) { return std::abs(score - mean); });
    const double score = *farthest;
    const std::size_t row = rows[static_cast<std::size_t>(farthest - scores.begin())];
    scores.erase(farthest);

    if (!standsApart(score, scores, scale.perfectScore) || !failsGrubbsTest(score, scores, farFoldLevel)) {
        return std::nullopt;
    }
    if (scale.perfectScore && !scale.hasWorstScore && liesInLongTail(score, scores, *scale.perfectScore)) {
        return std::nullopt;
    }
    return FarFold{row, std::ranges::min(scores), std::ranges::max(scores)};
}

bool canFindFarFold(std::span<const FoldValues> folds) {
    constexpr std::size_t fewestValues = 3; // The farthest, and two that differ among the others.
    std::size_t scores = 0;
    std::set<double> values;
    for (const FoldValues& fold : folds) {
        if (fold.outer) {
            ++scores;
            values.insert(*fold.outer);
        }
        if (scores >= fewestScoresForFarFold && values.size() >= fewestValues) {
            return true;
        }
    }
    return false;
}

std::vector<std::size_t> strayZeros(std::span<const FoldValues> folds, const MetricKind& kind) {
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

    // F1 and its like are 0 whenever a fold's few positive rows are missed. Such folds have few possible scores.
    const bool isZeroOrdinary = kind.problem == ProblemType::Classification && kind.needsSeveralRows;
    const bool isCoarse = std::set(others.begin(), others.end()).size() < fewestValuesBesideZero;
    if (isZeroOrdinary && (isCoarse || lowest <= rangesAboveOrdinaryZero * (highest - lowest))) {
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

} // namespace ncv::inline stats
