#pragma once

#include "core/report/predictions/prediction_view.h"
#include "core/report/report.h"
#include "core/stats/predictions/pooled.h"

#include <vector>

// The figures of validations and subgroups. Each view is of the cross-validated predictions, led by the model in
// question.

namespace ncv::inline report {

/// Led by the best model that is no baseline. The study must have predictions.
PredictionView leadingView(const Study& study, const Analysis& analysis);

/// The measure of the study's first metric.
Measure mainMeasureOf(const PredictionView& view);

/// "312 rows, 41 events".
std::string sizeText(const EvaluationSet& set);

Verdict validationVerdict(const PredictionView& view, const EvaluationSet& validation);
/// Every model's main figure beside its cross-validated one, and a few more.
Table validationTable(const PredictionView& view, const EvaluationSet& validation);
/// The leading two charts of the model's predictions on the validation.
std::vector<Chart> validationCharts(const PredictionView& view, const EvaluationSet& validation);

/// Subgroups, and the rows that they are of.
struct SubgroupScope {
    const std::vector<Subgroups>& columns;
    const EvaluationSet* validation = nullptr; ///< Null for the cross-validated rows.
};

/// The subgroups of the cross-validated rows, and then those of each validation.
std::vector<SubgroupScope> subgroupScopesOf(const Analysis& analysis);

Table subgroupTable(const PredictionView& view, SubgroupScope scope);
/// The leading model's calibration in each subgroup, and its sensitivity and specificity if a threshold was set. For
/// two classes only.
Table furtherSubgroupTable(const PredictionView& view, SubgroupScope scope);
/// The leading model's calibration on a validation table, as a sentence. Empty if it has none.
std::string calibrationSentence(const PredictionView& view, const EvaluationSet& validation);
Chart subgroupChart(const PredictionView& view, SubgroupScope scope);
/// The range over the subgroups of each column. Empty if none has figures.
std::string subgroupSentence(const PredictionView& view, SubgroupScope scope);

} // namespace ncv::inline report
