#pragma once

#include <string>

namespace ncv {

/// Removes terminal colours, code fences and the "#>" before R's output. Line numbers stay as they were.
std::string withoutDecoration(std::string text);

} // namespace ncv
