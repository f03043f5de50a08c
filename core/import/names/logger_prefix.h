#pragma once

#include <string_view>

namespace ncv::inline import {

/// The message of a line, without the time, level and source that a logger put before it. Knows the layouts of Python's
/// logging, loguru, absl, Hydra, Optuna and R's lgr. The result is the end of `line`, and all of it if there is no
/// prefix.
std::string_view withoutLoggerPrefix(std::string_view line);

} // namespace ncv::inline import
