#pragma once

#include "core/import/readers/observations.h"

#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline import {

/// What patterns are matched against: the leaves of a tree, unless they match only the text itself.
std::string textForPatterns(std::string_view text, const std::vector<std::string>& patterns);

/// Only what the patterns match. Refuses one that matches no line.
Observations readByPatterns(std::string_view text, const std::vector<std::string>& patterns);

} // namespace ncv::inline import
