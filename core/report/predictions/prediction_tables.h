#pragma once

#include "core/report/predictions/prediction_view.h"
#include "core/report/report.h"
#include "core/stats/predictions/pooled.h"

#include <vector>

namespace ncv::inline report {

/// Whether every metric is a measure of one set of predictions, so that their table is the report's overview.
bool leadsWithPerformance(const Study& study, const Analysis& analysis);

/// Each group's own figure on the study's first metric. It has no rows unless the groups are few.
Table groupTable(const PredictionView& view);

/// One model's figures from all its rows, each with its interval and method, or with the reason for its absence.
Table performanceTable(const PredictionView& view, const PooledModel& model);

/// The figures of all the view's models, a few models to a table.
std::vector<Table> performanceTables(const PredictionView& view);

/// For two classes, the four counts of each model. For more, the first model's matrix, or its commonest mistakes.
Table confusionTable(const PredictionView& view);

/// Each of the first model's classes against the rest. It has no rows unless there are three or more.
Table classTable(const PredictionView& view);

std::vector<Block> tablesWithRows(std::vector<Table> tables);

/// Each other model minus the first. It may have no rows.
Table pooledDifferenceTable(const PredictionView& view);

} // namespace ncv::inline report
