#pragma once

#include "core/learn/data/encoded_data.h"
#include "core/learn/splits/row_set.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/metrics/metric.h"
#include "core/study/plan/plan.h"
#include "core/study/plan/run_metric.h"
#include "core/study/predictions/predictions.h"

#include <cstddef>
#include <vector>

namespace ncv::inline learn {

inline Direction directionOf(RunMetric metric) {
    return *metricKindOf(keyword(metric)).direction;
}

/// What a model gives for some rows: a value, the log-odds of the positive class, the log hazard, or for more classes
/// the logarithm of each one's probability, give or take a constant. A model without probabilities gives scores in
/// their place.
struct Outputs {
    std::size_t width = 1;
    std::vector<double> values; ///< Row after row.

    std::size_t rows() const { return values.size() / width; }
    std::size_t predictedClass(std::size_t row) const;
    /// The probability of the positive class, or of each class in turn, row after row.
    std::vector<double> probabilities() const;
};

/// R², RMSE or MSE, from the sums of squared errors and of the target's squared deviations.
double scoreOfSquares(RunMetric metric, double errors, double deviations, double count);

/// The truth of some rows, against which any number of outputs are scored.
class Truth {
public:
    Truth(const EncodedData& data, const RowSet& rows);

    const Shared<PredictedRows>& rows() const { return rows_; }

    /// Follows scikit-learn at the edges. NaN where the rows cannot give it. Of two classes, an output above `cut`
    /// calls the positive one.
    double scoreOf(RunMetric metric, const Outputs& outputs, double cut = 0) const;

private:
    Shared<PredictedRows> rows_;
    RowList all_;
    double deviations_ = 0; ///< Of a numeric target, squared and summed.
};

/// The output above which a row is called positive, halfway between two that occur. `truth` is 0 or 1, and has both.
double cutFor(ThresholdRule rule, std::vector<double> outputs, std::vector<double> truth);

} // namespace ncv::inline learn
