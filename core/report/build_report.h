#pragma once

#include "core/report/report.h"
#include "core/stats/analysis.h"

namespace ncv {

struct ReportOptions {
    std::vector<Note> readingNotes; ///< What was converted or left out on the way in.
};

/// The study must have no obstacle to a report: see problems.h.
Report buildReport(const Study& study, const Analysis& analysis, const ReportOptions& options = {});

} // namespace ncv
