#pragma once

#include "core/report/report.h"
#include "core/report/view.h"

// What a report says of a run on a data table.
namespace ncv {

/// The data, the folds, the seeds and the grid, with the command that repeats the run.
Table runTable(const Study& study);
/// The tuning chart and the final model. Empty for a model that the program did not fit.
std::vector<Block> fittingBlocks(const MetricView& view, const ModelAnalysis& model);
std::vector<Note> runNotes(const Study& study);
/// ""case" (58 rows)". The run must be a classification.
std::string positiveClassText(const RunRecord& run);
/// "11 predictors", saying so if text columns were encoded to make them.
std::string predictorsText(const Study& study);
/// "shuffled", "stratified" or "grouped by patient".
std::string splitText(const RunRecord& run);

} // namespace ncv
