#pragma once

#include "core/report/report.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"
#include "core/stats/folds/summary.h"
#include "core/study/study.h"

#include <array>
#include <string>
#include <string_view>
#include <vector>

// The labels, values and explanations of one model's figures.
namespace ncv::inline report {

inline constexpr std::array intervalKinds{IntervalKind::Normal, IntervalKind::StudentT, IntervalKind::Corrected,
                                          IntervalKind::Recommended};

/// What to do about an absent figure.
std::string_view absenceText(Absence reason);

Estimate estimateOf(const MetricView& view, const ModelAnalysis& model);
FigureLine meanFigure(const MetricView& view, const ModelAnalysis& model);
FigureLine intervalFigure(const MetricView& view, const ModelAnalysis& model, IntervalKind kind);
/// As one of the calculator's own figures, beside the SD and the SE.
FigureLine normalIntervalFigure(const MetricView& view, const ModelAnalysis& model);
/// Every figure beside the mean and the intervals, absent ones too, always in the same order.
std::vector<FigureLine> summaryFigures(const MetricView& view, const ModelAnalysis& model);
/// "5 outer folds, 3 inner folds", with what else is known of the design.
std::string designText(const Study& study, const ModelAnalysis& model);

} // namespace ncv::inline report
