#include "core/stats/folds/summary.h"

#include "core/base/moments.h"
#include "core/base/ranges.h"
#include "core/stats/distributions.h"
#include "core/stats/folds/recommended.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace ncv::inline stats {
namespace {

template <typename Pick>
std::vector<double> collect(std::span<const FoldValues> folds, Pick pick) {
    std::vector<double> values;
    values.reserve(folds.size());
    for (const FoldValues& fold : folds) {
        appendIfAny(values, pick(fold));
    }
    return values;
}

template <typename Pick>
Figure meanOver(std::span<const FoldValues> folds, Absence otherwise, Pick pick) {
    const std::vector<double> values = collect(folds, pick);
    return values.empty() ? Figure(otherwise) : Figure(meanOf(values));
}

void addSpread(Summary& summary, const std::vector<double>& scores, const SummaryOptions& options) {
    if (scores.size() < 2) {
        summary.variance = summary.sd = summary.sdPopulation = summary.se = Absence::OneScore;
        summary.normal = summary.studentT = summary.corrected = summary.recommended = Absence::OneScore;
        return;
    }
    const auto n = static_cast<double>(scores.size());
    summary.variance = squaredDeviations(scores) / (n - 1);
    summary.sd = standardDeviation(scores, n - 1);
    summary.sdPopulation = standardDeviation(scores, n);
    summary.se = *summary.sd / std::sqrt(n);

    const double t = studentCritical(options.confidence.level, n - 1);
    summary.normal = Interval::around(*summary.mean, options.confidence.z, *summary.se);
    summary.studentT = Interval::around(*summary.mean, t, *summary.se);
    summary.corrected = summary.recommended = Absence::NoRatio;
    if (options.testTrainRatio) {
        summary.corrected =
            Interval::around(*summary.mean, t, correctedError(*summary.sd, scores.size(), *options.testTrainRatio));
        summary.recommended = recommendedInterval(summary, t, options);
    }
}

void addGaps(Summary& summary, std::span<const FoldValues> folds, const SummaryOptions& options) {
    const Direction direction = options.direction;
    // A failed fold is left out of every figure, so that the three means describe the same folds.
    summary.trainMean = meanOver(folds, Absence::NoTrain, [](auto& f) { return f.outer ? f.train : std::nullopt; });
    summary.innerMean = meanOver(folds, Absence::NoInner, [](auto& f) { return f.outer ? f.inner : std::nullopt; });
    summary.trainGap = meanOver(folds, Absence::NoTrain, [&](auto& f) { return gapTo(f.train, f.outer, direction); });
    summary.optimismGap =
        meanOver(folds, Absence::NoInner, [&](auto& f) { return gapTo(f.inner, f.outer, direction); });
    summary.nonNested = summary.nonNestedGap = Absence::NoNonNested;
    if (options.nonNested) {
        summary.nonNested = *options.nonNested;
        summary.nonNestedGap = *gapTo(options.nonNested, summary.mean.value, direction);
    }
}

} // namespace

Confidence confidenceOf(const Settings& settings) {
    return settings.z ? Confidence{levelOfZ(*settings.z), *settings.z}
                      : Confidence{settings.level, normalCritical(settings.level)};
}

Summary Summary::absent(Absence why) {
    Summary s;
    s.estimate = s.mean = s.weightedMean = s.variance = s.sd = s.sdPopulation = s.se = s.min = s.median = s.max = why;
    s.normal = s.studentT = s.corrected = s.recommended = why;
    s.trainMean = s.innerMean = s.optimismGap = s.trainGap = s.nonNested = s.nonNestedGap = why;
    s.fits = why;
    return s;
}

const Maybe<Interval>& Summary::interval(IntervalKind kind) const {
    switch (kind) {
    case IntervalKind::Normal:
        return normal;
    case IntervalKind::StudentT:
        return studentT;
    case IntervalKind::Corrected:
        return corrected;
    case IntervalKind::Recommended:
        break;
    }
    return recommended;
}

Summary summarise(std::span<const FoldValues> folds, const SummaryOptions& options) {
    Summary summary;
    const std::vector<double> scores = collect(folds, [](auto& fold) { return fold.outer; });
    summary.n = scores.size();
    if (scores.empty()) {
        return summary;
    }
    const std::vector<double> sizes = collect(folds, [](auto& fold) { return fold.outer ? fold.size : std::nullopt; });
    summary.estimate = summary.mean = meanOf(scores);
    summary.weightedMean =
        sizes.size() == scores.size() ? Figure(weightedMeanOf(scores, sizes)) : Figure(Absence::NoSizes);
    summary.min = std::ranges::min(scores);
    summary.median = medianOf(scores);
    summary.max = std::ranges::max(scores);
    addSpread(summary, scores, options);
    addGaps(summary, folds, options);
    return summary;
}

std::optional<double> testTrainRatio(const Settings& settings, Shape shape) {
    if (settings.testTrainRatio || shape.folds < 2) {
        return settings.testTrainRatio;
    }
    return 1.0 / static_cast<double>(shape.folds - 1);
}

double correctedError(double sd, std::size_t n, double ratio) {
    return sd * std::sqrt(1.0 / static_cast<double>(n) + ratio);
}

Maybe<Fits> countFits(std::size_t outerFits, std::optional<int> innerFolds, std::optional<int> candidates) {
    if (!candidates || (*candidates > 0 && !innerFolds)) {
        return Absence::NoSearchSize;
    }
    const auto refits = static_cast<double>(outerFits);
    const double search = refits * innerFolds.value_or(0) * *candidates;
    return Fits{search, search + refits};
}

std::optional<double> gapTo(std::optional<double> other, std::optional<double> outer, Direction direction) {
    if (!other || !outer) {
        return std::nullopt;
    }
    return direction == Direction::Higher ? *other - *outer : *outer - *other;
}

} // namespace ncv::inline stats
