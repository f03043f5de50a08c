#pragma once

#include "core/report/charts/chart.h"
#include "core/report/predictions/prediction_view.h"
#include "core/study/predictions/measures.h"
#include "core/study/predictions/ranking.h"

#include <cstddef>
#include <vector>

namespace ncv::inline report {

/// The charts that the predictions can give, the leading ones first. For two classes: "roc", "calibration",
/// "precision-recall" and "decision". For regression: "observed" and "residuals".
std::vector<Chart> predictionCharts(const PredictionView& view);

std::vector<Point> rocCurveOf(const Ranking& ranking);

/// Moves the mark on a chart "roc" to where the model has this confusion.
void markThreshold(Chart& roc, const Confusion& confusion, double threshold);

/// How many of the rows have their probability in each of `bins` equal parts of 0 to 1.
std::vector<double> histogramOf(const Ranking& ranking, std::size_t bins);

} // namespace ncv::inline report
