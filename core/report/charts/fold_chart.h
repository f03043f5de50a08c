#pragma once

#include "core/report/charts/chart.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/study.h"

#include <cstddef>
#include <optional>
#include <string>

namespace ncv::inline report {

/// The outer scores of the leading models. Absent unless two have the same folds.
std::optional<Chart> foldChartOfModels(const MetricView& view);

/// Row i of the fold table lies at x = i + 1.
Axis foldAxis(const Model& model);
/// Training, inner-best and outer scores by fold, with the mean and its interval as a band.
Chart foldChart(const MetricView& view, const ModelAnalysis& model);
/// Each fold's tuning-optimism and train-validation gap. Absent if the model has neither.
std::optional<Chart> gapChart(const MetricView& view, const ModelAnalysis& model);

/// The fold's name, scores, gaps and hyperparameters, a line each.
std::string foldDetails(const MetricView& view, const ModelAnalysis& model, std::size_t row);

} // namespace ncv::inline report
