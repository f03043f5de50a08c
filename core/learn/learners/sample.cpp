#include "core/learn/learners/sample.h"

#include "core/base/ranges.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>

namespace ncv::inline learn {

namespace {

/// The rows from which a first estimate of the mean is taken.
constexpr std::size_t rowsForRoughMean = 64;
/// How many rows ahead of the current one are fetched into the cache.
constexpr std::size_t prefetchDistance = 8;

/// A fold's rows lie scattered, so the processor cannot guess which comes next.
void prefetch(std::span<const double> row) {
    constexpr std::size_t mostValues = 128;
    constexpr std::size_t valuesPerCacheLine = 8;
    for (std::size_t at = 0; at < std::min(row.size(), mostValues); at += valuesPerCacheLine) {
        __builtin_prefetch(&row[at]);
    }
}

/// The mean of the first few rows, with the target last. It is summed as differences from the first row, so that
/// it is exact for a constant column.
Vector roughMean(const EncodedData& data, const RowSet& rows) {
    const auto p = std::ssize(data.predictors);
    const auto leading = firstItems(rows, rowsForRoughMean);
    const std::uint32_t first = rows.front();

    Vector differences = Vector::Zero(p + 1);
    for (const std::uint32_t row : leading) {
        differences.head(p) += rowOf(data, row) - rowOf(data, first);
        differences[p] += data.y[row] - data.y[first];
    }

    Vector mean(p + 1);
    mean << rowOf(data, first), data.y[first];
    mean += differences / static_cast<double>(leading.size());
    return mean;
}

} // namespace

Sample sampleOf(const EncodedData& data, RowSet rows, Products products) {
    // The moments are summed about a rough mean, and then corrected to the true one. That takes a single pass over
    // the rows, keeps the digits of a column with a large offset, and leaves a constant column exactly zero.
    const auto p = std::ssize(data.predictors);
    Sample sample{.rows = std::move(rows)};
    sample.mean = roughMean(data, sample.rows);

    Vector deviationSum = Vector::Zero(p + 1);
    const auto writeDeviations = [&](std::size_t index, double* row) {
        Eigen::Map<Vector>(row, p) = rowOf(data, sample.rows[index]) - sample.mean.head(p);
        row[p] = data.y[sample.rows[index]] - sample.mean[p];
        row[p + 1] = 1; // Its products are the sums.
    };

    if (products == Products::Computed) {
        Matrix withSums(p + 2, p + 2);
        const auto locateRow = [&](std::size_t index) { return data.row(sample.rows[index]).data(); };
        crossProducts(sample.rows.size(), p + 2, writeDeviations, withSums.data(), locateRow);
        deviationSum = withSums.col(p + 1).head(p + 1);
        sample.products = withSums.topLeftCorner(p + 1, p + 1);
        sample.products -= (deviationSum / sample.size()) * deviationSum.transpose();
        sample.squares = sample.products.diagonal();
    } else {
        sample.squares = Vector::Zero(p + 1);
        Vector deviations(p + 2);
        for (std::size_t index = 0; index < sample.rows.size(); ++index) {
            prefetch(data.row(sample.rows[std::min(index + prefetchDistance, sample.rows.size() - 1)]));
            writeDeviations(index, deviations.data());
            deviationSum += deviations.head(p + 1);
            sample.squares += deviations.head(p + 1).cwiseAbs2();
        }
        sample.squares -= deviationSum.cwiseAbs2() / sample.size();
    }

    sample.squares = sample.squares.cwiseMax(0); // The correction can round a zero to just below it.
    sample.mean += deviationSum / sample.size();
    return sample;
}

Sample unionOf(const Sample& a, const Sample& b) {
    Sample both{.rows = RowSet(a.rows.size() + b.rows.size())};
    std::ranges::merge(a.rows, b.rows, both.rows.begin());
    if (a.mean.size() == 0) {
        return both;
    }

    const Vector meanDifference = b.mean - a.mean;
    const double weight = a.size() * b.size() / both.size();
    both.mean = a.mean + meanDifference * (b.size() / both.size());
    both.squares = a.squares + b.squares + weight * meanDifference.cwiseAbs2();
    if (a.hasProducts()) {
        both.products = a.products + b.products + (weight * meanDifference) * meanDifference.transpose();
    }
    return both;
}

TrainingSet::TrainingSet(const EncodedData& data, const Sample& sample, ClassWeight weighting, std::uint32_t seed)
    : data_(data),
      sample_(sample),
      inverseScale_(data.predictors.size()),
      classWeights_(data.outcome.classes(), 1),
      seed_(seed) {
    if (weighting == ClassWeight::Balanced) {
        const auto weightOf = [&](std::size_t size) {
            return sample.size() / static_cast<double>(data.outcome.labels.size() * size);
        };
        std::ranges::transform(classSizes(data, sample.rows), classWeights_.begin(), weightOf);
    }
    for (Eigen::Index column = 0; column < predictors(); ++column) {
        // StandardScaler's rule: a spread within the rounding error of the mean is none.
        const double sd = std::sqrt(sample.squares[column] / sample.size());
        const double noise = sample.size() * std::abs(sample.mean[column]) * std::numeric_limits<double>::epsilon();
        inverseScale_[column] = sd > noise ? 1 / sd : 0;
    }
}

TargetScale TrainingSet::targetScale() const {
    if (!data_.outcome.isNumbers()) {
        return {};
    }
    const double sd = std::sqrt(sample_.squares[predictors()] / sample_.size());
    return {targetMean(), sd > 0 ? sd : 1};
}

PaddedRows TrainingSet::casesOf(const RowSet& rows) const {
    PaddedRows cases(rows.size(), predictors() + 1);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        prefetch(data_.row(rows[std::min(index + prefetchDistance, rows.size() - 1)]));
        Eigen::Map<Vector>(cases.row(index), predictors()) =
            (rowOf(data_, rows[index]) - sample_.mean.head(predictors())).cwiseProduct(inverseScale_);
        cases.row(index)[predictors()] = 1;
    }
    return cases;
}

PaddedRows TrainingSet::casesOf(const std::vector<double>& values) const {
    const auto width = static_cast<std::size_t>(predictors());
    PaddedRows cases(values.size() / width, width + 1);
    for (std::size_t row = 0; row < cases.rows(); ++row) {
        Eigen::Map<Vector>(cases.row(row), predictors()) =
            (Eigen::Map<const Vector>(&values[row * width], predictors()) - sample_.mean.head(predictors()))
                .cwiseProduct(inverseScale_);
        cases.row(row)[width] = 1;
    }
    return cases;
}

Matrix TrainingSet::gramMatrix() const {
    if (isWide()) {
        return productsOfRows();
    }
    return inverseScale_.asDiagonal() * sample_.products.topLeftCorner(predictors(), predictors()) *
           inverseScale_.asDiagonal();
}

Matrix TrainingSet::productsOfRows() const {
    const auto writeScaledColumn = [&](std::size_t column, double* values) {
        const auto index = static_cast<Eigen::Index>(column);
        for (const std::uint32_t row : sample_.rows) {
            *values++ = (data_.row(row)[column] - sample_.mean[index]) * inverseScale_[index];
        }
    };
    Matrix products(rows(), rows());
    crossProducts(predictors(), rows(), writeScaledColumn, products.data());
    return products;
}

Vector TrainingSet::centredTarget() const {
    return Vector::NullaryExpr(rows(), [&](Eigen::Index index) { return data_.y[sample_.rows[index]] - targetMean(); });
}

Vector TrainingSet::combineRows(const Vector& v) const {
    Vector sum = Vector::Zero(predictors());
    for (Eigen::Index index = 0; index < rows(); ++index) {
        sum += v[index] * (rowOf(data_, sample_.rows[index]) - sample_.mean.head(predictors()));
    }
    return sum.cwiseProduct(inverseScale_);
}

Vector TrainingSet::correlations() const {
    if (isWide()) {
        return combineRows(centredTarget());
    }
    const auto productsWithTarget = sample_.products.col(predictors()).head(predictors());
    return productsWithTarget.cwiseProduct(inverseScale_);
}

} // namespace ncv::inline learn
