#pragma once

#include "core/stats/folds/summary.h"
#include "core/study/fold_labels.h"
#include "core/study/metrics/metric.h"
#include "core/study/study.h"

#include <cstddef>
#include <optional>

namespace ncv::inline stats {

// The recommended interval is Nadeau and Bengio's (2003), with two changes.
//
// Repeats resample the same rows, so they must not shrink it as new rows would. For n scores from R repeats,
//     SE = SD x sqrt(R/n + r),
// where r is test rows over training rows. And a symmetric interval is wrong near 0 or 1, so a proportion m gets
// Wilson's (1927), at the effective size m (1 - m) / SE^2. It remains an approximation.

/// Whether each row is simply right or wrong, so that the effective size cannot exceed the number of rows.
bool countsRows(const MetricKind& kind);

/// R in the formula above. Random splits with a stated ratio are no repeats of one division of the rows, and give 1.
std::size_t repeatsOfRows(const Settings& settings, Shape shape);

double recommendedError(double sd, std::size_t n, double ratio, std::size_t repeats);

/// 1 if the scores are proportions, and 100 if they are percentages. Absent for any other metric, and if a score lies
/// outside that range. The summary must have a mean.
std::optional<double> fullScoreOf(const MetricKind& kind, const Summary& summary);

/// For a proportion from 0 to 1 that was seen in `size` rows, which need not be a whole number.
Interval wilsonInterval(double proportion, double size, double critical);

/// The summary must have an SD, and the options a test/train ratio. `critical` is Student's t.
Maybe<Interval> recommendedInterval(const Summary& summary, double critical, const SummaryOptions& options);

} // namespace ncv::inline stats
