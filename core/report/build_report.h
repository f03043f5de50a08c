#pragma once

#include "core/report/report.h"
#include "core/stats/analysis.h"
#include "core/study/study.h"

namespace ncv {

/// The sections that the study's presentation asks for. The study must have no obstacle to a report: see faults.h.
Report buildReport(const Study& study, const Analysis& analysis);

} // namespace ncv
