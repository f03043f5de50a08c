#pragma once

#include "core/report/charts/chart.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/presentation.h"

#include <string>

namespace ncv::inline report {

/// The chart of that name about the view's metric, and about one model if it is given.
ChartSubject chartSubject(std::string name, const MetricView& view, const ModelAnalysis* model = nullptr);

/// The chart as the user has set it in the editor. What lies outside a chosen range is cut off, as its caption says.
Chart withLook(Chart chart, const Presentation& presentation);

/// Whether the editor can set the ends of the chart's axis. A bar's length stands for its value, and folds have no
/// range.
bool hasFreeRange(const Chart& chart);
/// Whether the editor can set the ends of both axes, as in the charts of predictions.
bool hasTwoFreeRanges(const Chart& chart);

} // namespace ncv::inline report
