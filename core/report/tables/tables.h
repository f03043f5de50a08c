#pragma once

#include "core/report/report.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"

#include <vector>

namespace ncv::inline report {

/// One model's folds with both gaps.
Table foldTable(const MetricView& view, const ModelAnalysis& model);
/// The folds of every model and metric in one table.
Table allFoldsTable(const std::vector<MetricView>& views);
Table intervalTable(const MetricView& view, const ModelAnalysis& model);
/// Each figure with its formula, or with the reason for its absence.
Table allFiguresTable(const MetricView& view, const ModelAnalysis& model);

/// Only the figures that are present, without formulas.
Table presentFiguresTable(const MetricView& view, const ModelAnalysis& model);

/// What the fold scores alone give, with a row for each model: their mean and spread, the normal interval and the gaps.
Table foldFiguresTable(const MetricView& view);

// The tables below have a row for each model and metric.

/// The mean, the paper's interval and the gaps.
Table summaryTable(const std::vector<MetricView>& views);
Table allIntervalsTable(const std::vector<MetricView>& views);
Table spreadTable(const std::vector<MetricView>& views);
/// Only models that have a gap, so it may have no rows.
Table gapTable(const std::vector<MetricView>& views);

} // namespace ncv::inline report
