#pragma once

#include "core/report/charts/chart.h"
#include "core/report/predictions/prediction_view.h"
#include "core/report/report.h"
#include "core/study/predictions/measures.h"
#include "core/study/predictions/ranking.h"

#include <cstddef>
#include <string>
#include <utility>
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

/// Predicted against observed, and the residuals.
std::vector<Chart> regressionCharts(const PredictionView& view);

// The charts and the table of the view's first model, whose predictions are of times to an event. With repeats, a row's
// risk is its first one.

/// "survival": Kaplan-Meier curves for thirds of the held-out risk. "calibration", if the model gives risks.
std::vector<Chart> survivalCharts(const PredictionView& view);

/// The numbers at risk at the ticks of the chart "survival". The table has no rows for any other task.
Table atRiskTable(const PredictionView& view);

/// A chart of these predictions, with nothing in it yet.
inline Chart predictionChart(const PredictionView& view, std::string name, std::string title) {
    const std::string& dataSet = view.study.dataSets[view.study.models[view.first().model].dataSet].name;
    return {.name = name,
            .title = std::move(title),
            .subject = {.chart = std::move(name), .dataSet = dataSet},
            .standsInPair = true};
}

/// A dashed line to compare the models with.
inline Trace guide(std::string name, std::vector<Point> points) {
    return {.name = std::move(name),
            .ink = Ink::Grey,
            .marker = Marker::None,
            .runs = {std::move(points)},
            .stroke = Stroke::Dashed};
}

} // namespace ncv::inline report
