#pragma once

#include "core/report/build_report.h"
#include "core/report/prose/faults.h"
#include "core/report/writers/writers.h"
#include "core/stats/analysis.h"
#include "core/study/file/study_file.h"
#include "core/study/study.h"

#include <cstdio>
#include <cstdlib>

namespace ncv::test {

/// Writes the study's report, if it has one, and aborts unless the saved study opens again.
inline void reportAndReopen(const Study& study) {
    const Analysis analysis = analyse(study);
    if (!obstacleToReport(study, analysis)) {
        toJson(study, analysis);
        toLatex(buildReport(study, analysis));
    }
    if (const auto reopened = fromStudyFile(toStudyFile(study)); !reopened) {
        std::fprintf(stderr, "The saved study does not open: %s\n", reopened.error().message().c_str());
        std::abort();
    }
}

} // namespace ncv::test
