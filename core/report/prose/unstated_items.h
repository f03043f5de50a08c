#pragma once

#include "core/report/view.h"

#include <string>
#include <vector>

namespace ncv {

/// What TRIPOD+AI and REFORMS usually ask for, and this study has not stated.
std::vector<std::string> unstatedItems(const std::vector<MetricView>& views);

} // namespace ncv
