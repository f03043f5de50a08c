#pragma once

#include "core/report/data_sets/across_view.h"
#include "core/report/report.h"

#include <string>
#include <vector>

namespace ncv::inline report {

/// The best ranked model against the others, by the adjusted tests of pairs. Or why there are no ranks.
Verdict verdictAcross(const AcrossView& view);

/// A sentence with both forms of Friedman's test. Empty for two models, whose one pair needs no such test.
std::string friedmanFigures(const AcrossView& view);

/// How the models were ranked and tested. There must be a view.
std::vector<std::string> methodsAcross(const std::vector<AcrossView>& views);

/// For a paper, on the first view.
std::string resultsAcross(const AcrossView& view);

} // namespace ncv::inline report
