#pragma once

#include "core/report/report.h"
#include "core/study/plan/run_record.h"

#include <cstddef>
#include <string>

namespace ncv::inline report {

/// "All", or "died = 1", for that entry of a line of cases.
std::string caseGroupName(const RunRecord& run, std::size_t entry);

/// Who was studied, in at most about so many lines. The run must have its cases.
Table casesTable(const RunRecord& run, std::size_t mostLines);

} // namespace ncv::inline report
