#pragma once

#include "core/report/charts/chart.h"
#include "core/report/view.h"
#include "core/stats/folds/hyperparameters.h"
#include "core/stats/folds/model_analysis.h"

#include <optional>

namespace ncv::inline report {

/// The mean inner score against the penalty, a line for each outer fold. Absent unless the program tuned this model
/// on this metric.
std::optional<Chart> tuningChart(const MetricView& view, const ModelAnalysis& model);

/// The value of one hyperparameter that each of the model's folds chose.
Chart parameterChart(const MetricView& view, const ModelAnalysis& model, const ParameterChoices& parameter);

} // namespace ncv::inline report
