#pragma once

#include "core/report/view.h"
#include "core/stats/folds/baseline.h"

#include <string>
#include <vector>

namespace ncv::inline report {

/// "chance (AUC 0.5)" or "always predicting the majority class (accuracy 0.627)".
std::string guessPhrase(const MetricView& view, const BaselineCheck& check);

/// A paper's results in at most 150 words: the first metric, the best model, the verdict and a pointer to the overview.
/// Some model must have a mean.
std::string resultsText(const std::vector<MetricView>& views);

} // namespace ncv::inline report
