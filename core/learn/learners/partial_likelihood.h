#pragma once

#include "core/learn/algebra/matrix.h"
#include "core/learn/data/encoded_data.h"
#include "core/learn/splits/row_set.h"
#include "core/study/predictions/predictions.h"

#include <cstddef>
#include <vector>

namespace ncv::inline learn {

/// Cox's (1972) negative log partial likelihood of some rows' log hazards, with Breslow's (1974) rule for ties.
class PartialLikelihood {
public:
    PartialLikelihood(const EncodedData& data, const RowSet& rows);

    /// `logHazards` has one for each of the rows. gradient(), curvatureOf() and baseline() are about the last that were
    /// given.
    double valueAt(const Vector& logHazards);

    /// The derivative by each row's log hazard.
    Vector gradient() const;
    /// The second derivatives by the weights of a linear model, whose predictors are the columns of `cases`.
    Matrix curvatureOf(const Matrix& cases) const;
    /// The cumulative hazard of a row whose log hazard is 0.
    CumulativeHazard baseline() const;

private:
    /// A time at which there were events. The rows at risk then are the first `atRisk` of the order.
    struct EventTime {
        double time = 0;
        double events = 0;
        std::size_t atRisk = 0;
        double hazards = 0; ///< Summed over the rows at risk.
    };

    std::vector<Eigen::Index> order_; ///< The rows, the latest first.
    std::vector<EventTime> times_;    ///< The latest first.
    Vector events_;
    double shift_ = 0; ///< Taken off each log hazard, so that none overflows.
    Vector hazards_;
    Vector expected_; ///< Each row's hazard, cumulated up to its time.
};

} // namespace ncv::inline learn
