#pragma once

#include "core/stats/analysis.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/study.h"

#include <optional>

namespace ncv::inline stats {

/// How a score is reached without any predictor.
enum class Guess { Chance, Mean, MajorityClass, ClassShares };

enum class Standing {
    Better,
    NotShownBetter, ///< The model's mean is better, but its interval, or its test against the baseline, leaves doubt.
    NoBetter,
    Worse ///< Its whole interval is on the wrong side.
};

struct BaselineCheck {
    Guess guess = Guess::Chance;
    double score = 0;
    Standing standing = Standing::Better;
};

/// How the model stands to guessing. That can be known for a metric with a fixed level of chance, such as AUC or R²,
/// and for the program's own runs. Absent otherwise, and for the baseline itself.
std::optional<BaselineCheck> checkAgainstBaseline(const Study& study, const Analysis& analysis,
                                                  const MetricAnalysis& metric, const ModelAnalysis& model);

} // namespace ncv::inline stats
