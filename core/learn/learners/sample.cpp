#include "core/learn/learners/sample.h"

#include "core/learn/learners/cross_products.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>

namespace ncv {

namespace {

/// A fold's rows lie scattered, so the processor cannot guess which comes next.
void prefetch(std::span<const double> row) {
    for (std::size_t at = 0; at < std::min<std::size_t>(row.size(), 128); at += 8) {
        __builtin_prefetch(&row[at]);
    }
}

} // namespace

Sample sampleOf(const EncodedData& data, RowSet rows, bool withProducts) {
    const auto p = std::ssize(data.predictors);
    Sample sample{.rows = std::move(rows), .mean = Vector(p + 1)};
    // Distances from a rough mean keep the digits of an offset column, leave a constant one exactly zero, and
    // need no pass of their own over the rows.
    const auto leading = std::span(sample.rows).first(std::min<std::size_t>(sample.rows.size(), 64));
    const std::uint32_t first = sample.rows.front();
    Vector sum = Vector::Zero(p + 1);
    for (const std::uint32_t row : leading) {
        sum.head(p) += rowOf(data, row) - rowOf(data, first);
        sum[p] += data.y[row] - data.y[first];
    }
    sample.mean << rowOf(data, first), data.y[first];
    sample.mean += sum / static_cast<double>(leading.size());
    sum.setZero();

    const auto writeDeviations = [&](std::size_t index, double* row) {
        prefetch(data.row(sample.rows[std::min(index + 4, sample.rows.size() - 1)]));
        Eigen::Map<Vector>(row, p) = rowOf(data, sample.rows[index]) - sample.mean.head(p);
        row[p] = data.y[sample.rows[index]] - sample.mean[p];
        sum += Eigen::Map<Vector>(row, p + 1);
    };
    if (withProducts) {
        sample.products.resize(p + 1, p + 1);
        crossProducts(sample.rows.size(), p + 1, writeDeviations, sample.products.data());
        sample.products -= (sum / sample.size()) * sum.transpose();
        sample.squares = sample.products.diagonal();
    } else {
        sample.squares = Vector::Zero(p + 1);
        Vector deviations(p + 1);
        for (std::size_t index = 0; index < sample.rows.size(); ++index) {
            writeDeviations(index, deviations.data());
            sample.squares += deviations.cwiseAbs2();
        }
        sample.squares -= sum.cwiseAbs2() / sample.size();
    }
    sample.squares = sample.squares.cwiseMax(0);
    sample.mean += sum / sample.size();
    return sample;
}

Sample unionOf(const Sample& a, const Sample& b) {
    Sample both{.rows = RowSet(a.rows.size() + b.rows.size())};
    std::ranges::merge(a.rows, b.rows, both.rows.begin());
    const Vector step = b.mean - a.mean;
    const double weight = a.size() * b.size() / both.size();
    both.mean = a.mean + step * (b.size() / both.size());
    both.squares = a.squares + b.squares + weight * step.cwiseAbs2();
    if (a.products.size() > 0) {
        both.products = a.products + b.products + (weight * step) * step.transpose();
    }
    return both;
}

TrainingSet::TrainingSet(const EncodedData& data, const Sample& sample)
    : data_(data), sample_(sample), inverseScale_(data.predictors.size()) {
    for (Eigen::Index column = 0; column < predictors(); ++column) {
        // StandardScaler's rule: a spread within the rounding error of the mean is none.
        const double sd = std::sqrt(sample.squares[column] / sample.size());
        const double noise = sample.size() * std::abs(sample.mean[column]) * std::numeric_limits<double>::epsilon();
        inverseScale_[column] = sd > noise ? 1 / sd : 0;
    }
}

void TrainingSet::writeScaledRow(Eigen::Index index, double* row) const {
    Eigen::Map<Vector>(row, predictors()) =
        (rowOf(data_, sample_.rows[index]) - sample_.mean.head(predictors())).cwiseProduct(inverseScale_);
}

Matrix TrainingSet::smallProducts() const {
    if (!isWide()) {
        return inverseScale_.asDiagonal() * sample_.products.topLeftCorner(predictors(), predictors()) *
               inverseScale_.asDiagonal();
    }
    Matrix products(rows(), rows());
    crossProducts(
        predictors(), rows(),
        [&](std::size_t column, double* values) {
            const auto index = static_cast<Eigen::Index>(column);
            for (const std::uint32_t row : sample_.rows) {
                *values++ = (data_.row(row)[column] - sample_.mean[index]) * inverseScale_[index];
            }
        },
        products.data());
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
    return isWide() ? combineRows(centredTarget())
                    : Vector(sample_.products.col(predictors()).head(predictors()).cwiseProduct(inverseScale_));
}

} // namespace ncv
