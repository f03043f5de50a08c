#pragma once

#include "core/base/result.h"
#include "core/report/build_report.h"
#include "core/report/writers/csv_writer.h"

// One table or one chart of a report, on its own.
namespace ncv {

Table tableOf(const Study& study, const Analysis& analysis, TableKind kind, const ReportOptions& options);
/// The chart of that name on the first metric. Charts of one model are of `model`, or else of the best.
Result<Chart> chartOf(const Study& study, const Analysis& analysis, std::string_view name,
                      const std::optional<std::string>& model, const ReportOptions& options);

} // namespace ncv
