#pragma once

#include "core/stats/analysis.h"
#include "core/study/study.h"

#include <string>

namespace ncv::inline report {

/// The "ncv-report" document. Its keys are a promise to scripts: add to them, never change them.
std::string toJson(const Study& study, const Analysis& analysis);

} // namespace ncv::inline report
