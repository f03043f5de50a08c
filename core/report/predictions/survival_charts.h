#pragma once

#include "core/report/charts/chart.h"
#include "core/report/predictions/prediction_view.h"
#include "core/report/report.h"

#include <vector>

// The charts and the table of the view's first model, whose predictions are of times to an event. With repeats, a row's
// risk is its first one.

namespace ncv::inline report {

/// "survival": Kaplan-Meier curves for thirds of the held-out risk. "calibration", if the model gives risks.
std::vector<Chart> survivalCharts(const PredictionView& view);

/// The numbers at risk at the ticks of the chart "survival". The table has no rows for any other task.
Table atRiskTable(const PredictionView& view);

} // namespace ncv::inline report
