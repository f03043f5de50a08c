#pragma once

#include "core/report/report.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"

#include <vector>

namespace ncv {

/// One model's folds with both gaps.
Table foldTable(const MetricView& view, const ModelAnalysis& model);
/// The folds of every model and metric in one table.
Table allFoldsTable(const std::vector<MetricView>& views);
Table intervalTable(const MetricView& view, const ModelAnalysis& model);
/// A row for each model and metric, as a paper would print it.
Table summaryTable(const std::vector<MetricView>& views);

} // namespace ncv
