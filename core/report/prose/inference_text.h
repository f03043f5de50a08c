#pragma once

#include "core/report/view.h"

#include <string>
#include <vector>

namespace ncv::inline report {

/// How the estimates, their intervals and the tests were computed.
std::vector<std::string> inferenceText(const std::vector<MetricView>& views);

} // namespace ncv::inline report
