#include "core/stats/folds/planning.h"

#include "core/stats/distributions.h"
#include "core/stats/folds/recommended.h"
#include "core/stats/folds/summary.h"

#include <cmath>

namespace ncv::inline stats {

double plannedHalfWidth(const ModelAnalysis& model, const Settings& settings, double level,
                        std::optional<std::size_t> factor) {
    const double sd = *model.summary.sd;
    const double ratio = *model.testTrainRatio;
    const bool isKFold = !settings.testTrainRatio;
    // Repeats of K-fold leave the standard error as it is, and only add degrees of freedom.
    const double errorOfKFold = recommendedError(sd, model.summary.n, ratio, model.repeatsOfRows);
    if (!factor) {
        return normalCritical(level) * (isKFold ? errorOfKFold : sd * std::sqrt(ratio));
    }
    const std::size_t n = model.summary.n * *factor;
    const double error = isKFold ? errorOfKFold : correctedError(sd, n, ratio);
    return studentCritical(level, static_cast<double>(n - 1)) * error;
}

} // namespace ncv::inline stats
