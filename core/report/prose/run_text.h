#pragma once

#include "core/base/diagnostic.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/plan/run_record.h"
#include "core/study/study.h"

#include <optional>
#include <string>
#include <vector>

namespace ncv::inline report {

// The words for a run on a data table. The study must have one.

/// The run's own notes, and one for each model that was edited since.
std::vector<Diagnostic> runNotes(const Study& study);
/// ""case" (58 rows)". The run must be a classification.
std::string positiveClassText(const RunRecord& run);
/// ""status" = "2" (165 events)". The run must be of times to an event.
std::string eventText(const RunRecord& run);

/// The columns that a model was given. Empty if all fitted models had the same.
std::string columnsText(const Study& study, const Fitting& fitting);

/// "11 predictors", saying so if text columns were encoded to make them.
std::string predictorsText(const RunRecord& run);
/// "shuffled", "shuffled and stratified by class", "grouped by patient" or "in order of day".
std::string splitText(const RunRecord& run);

/// "13 values from 0.001 to 1000", "0.01, 0.1".
std::string valuesText(const std::vector<double>& grid);

/// "alpha (13 values from 0.001 to 1000)", "C (3) and gamma (0.01, 0.1)".
std::string gridsText(const Fitting& fitting);

/// Absent unless the program tested this model on this metric, and its scores are as they were.
std::optional<PermutationTest> permutationTestOf(const MetricView& view, const ModelAnalysis& model);

/// "0 of 99 runs on shuffled targets scored as well (p = 0.01)".
std::string permutationText(const PermutationTest& test, double alpha);

/// Whether the study's run tuned any model, or chose among its models.
bool usesInnerFolds(const Study& study);

} // namespace ncv::inline report
