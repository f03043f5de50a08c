#pragma once

#include "core/base/result.h"
#include "core/learn/data/data_file.h"
#include "core/learn/prepared_run.h"
#include "core/study/plan/plan.h"
#include "core/study/study.h"

#include <functional>
#include <stop_token>

namespace ncv::inline learn {

/// How a caller follows a run, and stops it.
struct RunControl {
    std::stop_token stop;
    /// Called from any thread, with the share of the work that is done.
    std::function<void(double)> onProgress;
    /// The study of the plan's last run, or null. Models that would get the same results keep theirs, and its title,
    /// its answers and its display choices stay.
    const Study* earlier = nullptr;
};

/// Runs nested cross-validation of every model on the same folds. The result is an ordinary study.
Result<Study> runNestedCv(const PreparedRun& run, const RunControl& control = {});

/// Prepares and runs nested cross-validation from a table as it was read. A doubt about the table is a refusal.
Result<Study> runNestedCv(const DataFile& file, const Plan& plan, const RunControl& control = {},
                          const RunSetting& setting = {});

} // namespace ncv::inline learn
