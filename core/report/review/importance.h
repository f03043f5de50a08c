#pragma once

#include "core/report/report.h"
#include "core/report/view.h"

#include <cstddef>
#include <optional>

// What a model relies on. The view is of the run's own metric, and the model must have importance.

namespace ncv::inline report {

/// The figures beside a column's mean importance. `selected` and `sameSign` are shares of the outer fits.
struct ImportanceFigures {
    double sd = 0;
    double selected = 0;
    std::optional<double> sameSign;

    explicit ImportanceFigures(const Importance& importance);
};

bool hasImportance(const Model& model);

/// Null unless the view is of the metric that importance was measured in, and some model has it.
const ModelAnalysis* bestWithImportance(const MetricView& view);

Verdict importanceVerdict(const MetricView& view, const ModelAnalysis& model);
Chart importanceChart(const MetricView& view, const ModelAnalysis& model);
Table importanceTable(const MetricView& view, const ModelAnalysis& model, std::size_t mostRows);

/// For the results.
std::string importanceSentence(const MetricView& view, const ModelAnalysis& model);

/// importanceChart() with the main columns of importanceTable() beside its rows.
Chart annotatedImportanceChart(const MetricView& view, const ModelAnalysis& model);

} // namespace ncv::inline report
