#pragma once

#include "core/report/charts/chart.h"

#include <string>

namespace ncv::inline report {

// A chart in words: for a tooltip, and for someone who cannot see it.

/// The row's name, value and error bar, with more digits than the chart prints.
std::string rowDetails(const ChartRow& row);

/// Where a point of the trace lies, in the terms of the chart's axes.
std::string pointDetails(const Chart& chart, const Trace& trace, Point point);

/// The caption, and then each row or the range of each trace.
std::string textAlternative(const Chart& chart);

} // namespace ncv::inline report
