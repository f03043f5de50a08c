#include "core/stats/folds/recommended.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace ncv::inline stats {
namespace {

/// The number of independent rows that would give a proportion this standard error.
Figure effectiveSizeOf(double proportion, double error, const SummaryOptions& options) {
    const bool isCapped = countsRows(options.kind) && options.rows;
    const double size = proportion * (1 - proportion) / (error * error);
    if (size > 0 && std::isfinite(size)) {
        return isCapped ? std::min(size, *options.rows) : size;
    }

    // Equal scores say nothing of the error, so only the size of the data can.
    if (isCapped) {
        return *options.rows;
    }
    if (isOneOf(options.kind.id, "rocauc|auc") && options.rarerClassRows) {
        return *options.rarerClassRows;
    }
    return countsRows(options.kind) ? Absence::NoSpreadOrSizes : Absence::NoSpread;
}

} // namespace

bool countsRows(const MetricKind& kind) {
    return isOneOf(kind.id, "accuracy|errorrate");
}

std::size_t repeatsOfRows(const Settings& settings, Shape shape) {
    return settings.testTrainRatio ? 1 : shape.repeats;
}

double recommendedError(double sd, std::size_t n, double ratio, std::size_t repeats) {
    return sd * std::sqrt(static_cast<double>(repeats) / static_cast<double>(n) + ratio);
}

std::optional<double> fullScoreOf(const MetricKind& kind, const Summary& summary) {
    constexpr double percent = 100;
    if (kind.bounds.low != 0 || *summary.min < 0) {
        return std::nullopt;
    }
    // The catalogue leaves the Brier score without an upper bound, because a sum over several classes can reach 2.
    if (kind.id == "brier" && *summary.max <= 1) {
        return 1;
    }
    if (kind.bounds.high != 1 && kind.bounds.high != percent) {
        return std::nullopt;
    }
    // Percentages are often given without their sign. One score above 1 is more likely a slip.
    const double full = *summary.median > 1 ? percent : kind.bounds.high;
    return *summary.max <= full ? std::optional(full) : std::nullopt;
}

Interval wilsonInterval(double proportion, double size, double critical) {
    const double shrinkage = critical * critical / size;
    const double centre = (proportion + shrinkage / 2) / (1 + shrinkage);
    const double halfWidth = std::sqrt(shrinkage * (proportion * (1 - proportion) + shrinkage / 4)) / (1 + shrinkage);
    // At 0 and 1 a bound equals the proportion, which rounding must not undo.
    return {.low = proportion == 0 ? 0 : std::clamp(centre - halfWidth, 0.0, proportion),
            .high = proportion == 1 ? 1 : std::clamp(centre + halfWidth, proportion, 1.0),
            .critical = critical,
            .effectiveSize = size};
}

Maybe<Interval> recommendedInterval(const Summary& summary, double critical, const SummaryOptions& options) {
    const double mean = *summary.mean;
    const double error = recommendedError(*summary.sd, summary.n, *options.testTrainRatio, options.repeatsOfRows);

    const std::optional<double> full = fullScoreOf(options.kind, summary);
    if (!full) {
        if (error == 0) {
            return Absence::NoSpread;
        }
        return Interval::around(mean, critical, error);
    }

    const Figure size = effectiveSizeOf(mean / *full, error / *full, options);
    if (!size) {
        return size.reason;
    }
    Interval interval = wilsonInterval(mean / *full, *size, critical);
    interval.low *= *full;
    interval.high *= *full;
    return interval;
}

} // namespace ncv::inline stats
