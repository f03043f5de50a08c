#pragma once

#include "core/report/charts/chart.h"
#include "core/report/view.h"
#include "core/study/presentation.h"

#include <cstddef>
#include <optional>

namespace ncv {

/// A bar for each model's mean, best first, with its folds as dots.
Chart meansChart(const MetricView& view, ErrorBar errorBar);
/// A forest plot of every model against `reference`, an index among the metric's models. Absent if no pair has a
/// difference.
std::optional<Chart> differencesChart(const MetricView& view, std::size_t reference);
/// Absent if no model has a non-nested score.
std::optional<Chart> nonNestedChart(const MetricView& view);

} // namespace ncv
