#pragma once

#include "core/base/result.h"
#include "core/report/charts/chart.h"
#include "core/report/report.h"
#include "core/report/writers/csv_writer.h"
#include "core/stats/analysis.h"
#include "core/study/study.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline report {

// One table or one chart of a report, on its own.

Table tableOf(const Study& study, const Analysis& analysis, TableKind kind);

/// tableOf() for a page, on which a wide table is cut into several.
std::vector<Table> tablesForPage(const Study& study, const Analysis& analysis, TableKind kind);

/// Why the study has no such table of what a reviewer asks next. Absent if it has, and for any other kind.
std::optional<Diagnostic> obstacleToReviewTable(TableKind kind, const Study& study, const Analysis& analysis);

/// The name of the fold graph, or for a study that is about its data sets the critical-difference diagram's.
std::string_view nameOfMainChart(const Study& study, const Analysis& analysis);

/// The chart of that name on the first metric that has the named model. Charts of one model are of `model`, or else of
/// the best.
Result<Chart> chartOf(const Study& study, const Analysis& analysis, std::string_view name,
                      const std::optional<std::string>& model);

/// The names that chartOf takes for this study.
std::vector<std::string> chartNamesOf(const Study& study, const Analysis& analysis);

} // namespace ncv::inline report
