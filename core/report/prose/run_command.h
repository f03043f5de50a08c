#pragma once

#include "core/study/study.h"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline report {

/// The command line that repeats the study's run. It is part of the record, wherever the run was made.
std::string commandOfRun(const Study& study);

/// Breaks a shell's command into lines that each fit, with a backslash at each break, so that it runs as it is copied.
/// It breaks before an option where it can. The command's only quotation marks are single ones.
std::vector<std::string> linesOfCommand(std::string_view command, const std::function<bool(const std::string&)>& fits);

} // namespace ncv::inline report
