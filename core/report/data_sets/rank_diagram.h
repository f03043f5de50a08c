#pragma once

#include "core/report/charts/chart.h"
#include "core/report/data_sets/across_view.h"

#include <string>
#include <string_view>

namespace ncv::inline report {

constexpr std::string_view rankDiagramName = "critical-difference";

/// The models along an axis of mean ranks, with bars that join those which no test separates. They must be ranked.
Chart rankDiagram(const AcrossView& view);

/// The part of the rank diagram's caption that explains the bars.
std::string meaningOfBars(const AcrossView& view);

} // namespace ncv::inline report
