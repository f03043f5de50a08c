#pragma once

#include "core/report/charts/comparison_charts.h"
#include "core/report/report.h"
#include "core/study/keywords.h"

#include <set>

namespace ncv {

enum class Section { Summary, Folds, Comparison, Notes, Hyperparameters, Run, Methods, Formulas };

template <>
struct Keywords<Section> {
    static constexpr std::array<std::string_view, 8> words{"summary",         "folds", "comparison", "notes",
                                                           "hyperparameters", "run",   "methods",    "formulas"};
};
template <>
struct Keywords<ErrorBar> {
    static constexpr std::array<std::string_view, 3> words{"interval", "sd", "se"};
};

struct ReportOptions {
    std::vector<Note> readingNotes; ///< What was converted or left out on the way in.
    std::set<Section> leftOut;
    std::optional<int> decimals;
    ErrorBar errorBar = ErrorBar::Interval;
    std::optional<std::string> reference; ///< The model that differences are drawn against; otherwise the best.
};

/// The study must have no obstacle to a report: see problems.h.
Report buildReport(const Study& study, const Analysis& analysis, const ReportOptions& options = {});
/// The verdict, the ranking, the charts and the tests. The metric must have two ranked models.
std::vector<Block> comparisonBlocks(const MetricView& view, const ReportOptions& options);

/// What the model's gaps mean, the non-nested chart, and the gaps by fold.
std::vector<Block> gapBlocks(const MetricView& view, const ModelAnalysis& model);

} // namespace ncv
