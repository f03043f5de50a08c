#pragma once

#include "core/report/charts/chart.h"
#include "core/report/predictions/prediction_view.h"

#include <vector>

namespace ncv::inline report {

/// Predicted against observed, and the residuals.
std::vector<Chart> regressionCharts(const PredictionView& view);

} // namespace ncv::inline report
