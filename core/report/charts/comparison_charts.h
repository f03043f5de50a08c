#pragma once

#include "core/report/charts/chart.h"
#include "core/report/view.h"

#include <cstddef>
#include <optional>
#include <string>

namespace ncv::inline report {

/// Each model's mean with its error bar, the best first, in the style that the study asks for.
Chart rankingChart(const MetricView& view);

/// Each model's mean as a dot with its error bar, the best first.
Chart dotChart(const MetricView& view);

/// Each model's mean as a bar from zero, with the folds as dots.
Chart barChart(const MetricView& view);
/// A forest plot of every model against `reference`, an index among the metric's models. Absent if no pair has a
/// difference.
std::optional<Chart> differencesChart(const MetricView& view, std::size_t reference);
/// Explains the intervals of differencesChart() that exclude 0 though their adjusted p does not reach the level. Empty
/// if there is none.
std::string adjustmentRemark(const MetricView& view, std::size_t reference);

/// Absent if no model has a non-nested score.
std::optional<Chart> nonNestedChart(const MetricView& view);

} // namespace ncv::inline report
