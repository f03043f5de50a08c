#pragma once

#include "core/report/charts/chart.h"
#include "core/stats/folds/hyperparameters.h"
#include "core/study/study.h"

namespace ncv {

/// The value of one hyperparameter that each of the model's folds chose.
Chart parameterChart(const Model& model, const ParameterChoices& parameter);

} // namespace ncv
