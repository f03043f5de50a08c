#pragma once

#include "core/report/report.h"
#include "core/report/view.h"

namespace ncv {

/// The most frequent setting, each parameter's values and, if asked for, a picture of each by fold.
/// Empty if no fold states its hyperparameters.
std::vector<Block> hyperparameterBlocks(const MetricView& view, const ModelAnalysis& model, bool withCharts);

} // namespace ncv
