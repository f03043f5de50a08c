#pragma once

#include "core/report/charts/chart.h"
#include "core/report/view.h"
#include "core/stats/folds/hyperparameters.h"
#include "core/stats/folds/model_analysis.h"

namespace ncv::inline report {

/// The value of one hyperparameter that each of the model's folds chose.
Chart parameterChart(const MetricView& view, const ModelAnalysis& model, const ParameterChoices& parameter);

} // namespace ncv::inline report
