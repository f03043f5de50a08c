#pragma once

#include "core/import/readers/logs/log_records.h"

namespace ncv {

// A log may be the output of several scripts, one for each model, and each with habits of its own.

/// Where some series are named by a label, as in "Model: MLP", and the others by a heading or another label,
/// this makes all names headings. A label would otherwise hold on for the next script's folds.
void nameAllSeriesByHeadings(LogRecords& log);

/// Gives one column to the held-out scores of a metric that some series call "AUC", and the others "test_auc".
void joinLabelsOfOneMetric(LogRecords& log);

} // namespace ncv
