#pragma once

#include "core/study/study.h"

#include <string_view>

namespace ncv::inline import {

/// Papers say which way is better in a caption, "lower is better", or beside each data set: "Adult ↓", "Adult (RMSE)".
/// Gives that to a study whose only metric has no direction, and takes the marks off the names. Refuses data sets whose
/// marks point different ways, since one ranking would be wrong for some of them.
void takeStatedDirection(Study& study, std::string_view caption);

} // namespace ncv::inline import
