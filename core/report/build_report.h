#pragma once

#include "core/report/report.h"
#include "core/stats/analysis.h"
#include "core/study/study.h"

namespace ncv::inline report {

enum class Charts { Shown, LeftOut };

/// The sections that the study's presentation asks for, with tables and charts numbered. The study must have no
/// obstacle to a report: see faults.h.
Report buildReport(const Study& study, const Analysis& analysis, Charts charts = Charts::Shown);

} // namespace ncv::inline report
