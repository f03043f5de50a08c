#pragma once

#include "core/report/report.h"

#include <string>

namespace ncv::inline report {

/// For a terminal. Charts are left out, and control characters in the user's text become spaces.
std::string toText(const Report& report);
std::string toText(const Table& table);

} // namespace ncv::inline report
