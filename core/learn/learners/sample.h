#pragma once

#include "core/learn/algebra/kernels.h"
#include "core/learn/algebra/matrix.h"
#include "core/learn/data/encoded_data.h"
#include "core/learn/splits/row_set.h"

#include <cstddef>
#include <iterator>
#include <vector>

namespace ncv::inline learn {

/// Some rows of a dataset with their moments. The target counts as one more column, the last.
///
/// Moments of disjoint samples add up, so each row is visited once for all the inner splits of an outer fold.
/// They are never subtracted from those of the whole table: held-out rows then have no effect on a fit, not even
/// through rounding.
struct Sample {
    RowSet rows;
    Vector mean;     ///< Empty where only the rows are needed.
    Vector squares;  ///< Sums of squared deviations. Empty where only the rows are needed.
    Matrix products; ///< Sums of products of deviations. Empty if they were not asked for, or only the rows are needed.

    double size() const { return static_cast<double>(rows.size()); }
    bool hasProducts() const { return products.size() > 0; }
};

/// Whether a sample gets its products, which take a number for every pair of columns.
enum class Products { Omitted, Computed };

/// `rows` must not be empty.
Sample sampleOf(const EncodedData& data, RowSet rows, Products products);
/// Joins two disjoint samples, by the pairwise update of Chan, Golub and LeVeque (1983).
Sample unionOf(const Sample& a, const Sample& b);

inline Eigen::Map<const Vector> rowOf(const EncodedData& data, std::size_t row) {
    return {data.row(row).data(), std::ssize(data.predictors)};
}

enum class ClassWeight { None, Balanced };

/// Takes a numeric target to mean 0 and SD 1, and a prediction back.
struct TargetScale {
    double mean = 0;
    double sd = 1;

    double scaled(double target) const { return (target - mean) / sd; }
    double restored(double prediction) const { return mean + sd * prediction; }
};

/// A sample as a learner sees it: every predictor centred and scaled by the sample's own mean and SD.
/// Z stands for the matrix of these scaled predictors, and y for the target.
class TrainingSet {
public:
    TrainingSet(const EncodedData& data, const Sample& sample, ClassWeight weighting = ClassWeight::None,
                std::uint32_t seed = 0);

    /// For a learner that draws at random.
    std::uint32_t seed() const { return seed_; }

    const EncodedData& data() const { return data_; }
    const Sample& sample() const { return sample_; }
    Eigen::Index predictors() const { return inverseScale_.size(); }
    Eigen::Index rows() const { return std::ssize(sample_.rows); }
    /// 1 / SD, and 0 for a constant column, which can have no weight.
    const Vector& inverseScale() const { return inverseScale_; }
    double targetMean() const { return sample_.mean[predictors()]; }

    double targetAt(std::size_t index) const { return data_.y[sample_.rows[index]]; }
    /// For solvers whose tolerance is absolute, or that keep the target in single precision. Classes and times stay as
    /// they are.
    TargetScale targetScale() const;

    /// One for a value or two classes, and otherwise one for each class.
    std::size_t outputs() const { return data_.outcome.outputs(); }
    const std::vector<double>& classWeights() const { return classWeights_; }
    double weightAt(std::size_t index) const {
        return classWeights_.empty() ? 1 : classWeights_[data_.classAt(sample_.rows[index])];
    }

    /// For least squares: whether there are about as many predictors as rows, or more. Such a sample is made without
    /// products, and the learners work with rows x rows matrices instead.
    bool isWide() const { return !sample_.hasProducts(); }
    /// Z'Z, or ZZ' if wide.
    Matrix gramMatrix() const;
    /// Z'y, with y centred.
    Vector correlations() const;
    Vector centredTarget() const;
    /// Any rows of the data, scaled as Z is, each with a 1 after it.
    PaddedRows casesOf(const RowSet& rows) const;
    /// Rows from elsewhere, given one after another: scaled as Z is, each with a 1 after it.
    PaddedRows casesOf(const std::vector<double>& values) const;

    /// ZZ'.
    Matrix productsOfRows() const;
    /// Z'v.
    Vector combineRows(const Vector& v) const;

private:
    const EncodedData& data_;
    const Sample& sample_;
    Vector inverseScale_;
    std::vector<double> classWeights_; ///< Empty unless the outcome is classes.
    std::uint32_t seed_;
};

} // namespace ncv::inline learn
