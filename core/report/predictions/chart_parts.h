#pragma once

#include "core/report/charts/chart.h"
#include "core/report/predictions/prediction_view.h"

#include <string>
#include <utility>
#include <vector>

namespace ncv::inline report {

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
