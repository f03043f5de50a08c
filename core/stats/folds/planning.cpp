#include "core/stats/folds/planning.h"

#include "core/stats/distributions.h"
#include "core/stats/folds/summary.h"

#include <cmath>

namespace ncv {

double correctedHalfWidth(double sd, double ratio, double level, std::optional<std::size_t> n) {
    return n ? studentCritical(level, static_cast<double>(*n - 1)) * correctedError(sd, *n, ratio)
             : normalCritical(level) * sd * std::sqrt(ratio);
}

} // namespace ncv
