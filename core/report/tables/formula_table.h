#pragma once

#include "core/report/report.h"
#include "core/report/view.h"

namespace ncv {

/// The definition of each figure that the report shows.
Table formulaTable(const std::vector<MetricView>& views);

} // namespace ncv
