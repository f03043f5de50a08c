#pragma once

#include "core/study/study.h"

#include <string>

namespace ncv::inline report {

/// The command line that repeats the study's run. It is part of the record, wherever the run was made.
std::string commandOfRun(const Study& study);

} // namespace ncv::inline report
