#pragma once

#include "core/base/diagnostic.h"
#include "core/report/checks/checks.h"
#include "core/report/data_sets/across_view.h"
#include "core/report/report.h"
#include "core/stats/analysis.h"
#include "core/study/study.h"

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

/// Names the data sets that are left out, and the models that they lack. Empty if there is none.
std::string missingModelsText(const AcrossView& view);

/// What a reader should know about the ranks.
std::vector<Diagnostic> notesAcross(const AcrossView& view);

/// The notes on the ranks of every metric, each naming its metric if there are several.
std::vector<Diagnostic> notesAcross(const Study& study, const Analysis& analysis);

std::vector<Check> checksAcross(const AcrossView& view);

} // namespace ncv::inline report
