#pragma once

#include "core/base/diagnostic.h"
#include "core/stats/analysis.h"
#include "core/stats/predictions/pooled.h"
#include "core/study/study.h"

#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline report {

/// "needs probabilities".
std::string_view absenceText(PooledAbsence reason);

/// What a reader must know about the figures from the rows. Empty without predictions.
std::vector<Diagnostic> predictionNotes(const Study& study, const Analysis& analysis);

/// How the figures from the rows and their intervals were computed.
std::vector<std::string> predictionMethods(const Study& study, const Analysis& analysis);

/// The leading figures, in a sentence or two.
std::string predictionResults(const Study& study, const Analysis& analysis);

/// Tells whoever saves the study what it then holds.
std::string outcomesWarning(const Study& study);

} // namespace ncv::inline report
