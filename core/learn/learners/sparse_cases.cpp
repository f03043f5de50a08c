#include "core/learn/learners/sparse_cases.h"

#include <algorithm>

namespace ncv::inline learn {
namespace {

/// The predictors that one column became.
struct PredictorRange {
    Eigen::Index first = 0;
    Eigen::Index end = 0;
};

std::vector<PredictorRange> columnsOfManyCategories(const EncodedData& data) {
    constexpr Eigen::Index manyCategories = 32;
    std::vector<PredictorRange> ranges;
    for (Eigen::Index first = 0, end = 0; first < std::ssize(data.columnOf); first = end) {
        while (end < std::ssize(data.columnOf) && data.columnOf[end] == data.columnOf[first]) {
            ++end;
        }
        if (end - first >= manyCategories) {
            ranges.push_back({first, end});
        }
    }
    return ranges;
}

} // namespace

std::optional<SparseCases> SparseCases::of(const TrainingSet& training, const RowSet& rows) {
    constexpr Eigen::Index leastColumnsPerDenseColumn = 4;
    const Eigen::Index p = training.predictors();
    const Vector& mean = training.sample().mean;
    const std::vector<PredictorRange> ranges = columnsOfManyCategories(training.data());

    SparseCases cases;
    for (Eigen::Index column = 0; column <= p; ++column) {
        if (std::ranges::none_of(ranges, [&](PredictorRange own) { return own.first <= column && column < own.end; })) {
            cases.denseColumns_.push_back(column);
        }
    }
    if (std::ssize(cases.denseColumns_) * leastColumnsPerDenseColumn > p) {
        return std::nullopt;
    }
    cases.step_ = training.inverseScale();
    cases.absent_ = Vector::Zero(p + 1);
    cases.absent_.head(p) = -mean.head(p).cwiseProduct(cases.step_);
    cases.absent_(cases.denseColumns_).setZero();

    cases.dense_ = PaddedRows(rows.size(), cases.denseColumns_.size());
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const double* values = training.data().row(rows[index]).data();
        double* dense = cases.dense_.row(index);
        for (const Eigen::Index column : cases.denseColumns_) {
            *dense++ = column == p ? 1 : (values[column] - mean[column]) * cases.step_[column];
        }
        for (const auto [first, end] : ranges) {
            if (const Eigen::Index one = std::find(values + first, values + end, 1.0) - values; one < end) {
                cases.ones_.push_back(one);
            }
        }
        cases.firstOne_.push_back(cases.ones_.size());
    }
    return cases;
}

void multiplyRows(const SparseCases& cases, const double* vector, double* products) {
    const Eigen::Map<const Vector> weights(vector, cases.absent_.size());
    multiplyRows(cases.denseBlock(), paddedCopyOf(weights(cases.denseColumns_)).data(), products);
    const double shared = weights.dot(cases.absent_);
    for (std::size_t row = 0; row < cases.rows(); ++row) {
        products[row] += shared;
        for (const Eigen::Index one : cases.onesOf(row)) {
            products[row] += weights[one] * cases.step_[one];
        }
    }
}

void addScaledRows(const SparseCases& cases, const double* factors, double* sum) {
    Vector dense = Vector::Zero(static_cast<Eigen::Index>(cases.dense_.stride()));
    addScaledRows(cases.denseBlock(), factors, dense.data());
    const Eigen::Index width = std::ssize(cases.denseColumns_);
    Eigen::Map<Vector> sums(sum, cases.absent_.size());
    sums(cases.denseColumns_) += dense.head(width);
    sums += dense[width - 1] * cases.absent_; // The column of ones gave the sum of the factors.
    for (std::size_t row = 0; row < cases.rows(); ++row) {
        for (const Eigen::Index one : cases.onesOf(row)) {
            sums[one] += factors[row] * cases.step_[one];
        }
    }
}

// A case is a + e, where a is `absent_`. So the sum is that of f² e e', plus s a' + a s' + t a a', where s sums f² e
// and t sums f².
Matrix SparseCases::products(std::span<const Eigen::Index> columns, const Eigen::Ref<const Vector>& factors) const {
    const Eigen::Index size = std::ssize(columns);
    const Eigen::Index width = std::ssize(denseColumns_);
    std::vector<Eigen::Index> placeOf(absent_.size(), -1);
    for (Eigen::Index place = 0; place < size; ++place) {
        placeOf[columns[place]] = place;
    }

    Matrix amongDense(width, width);
    const auto writeDense = [&](std::size_t row, double* values) {
        Eigen::Map<Vector>(values, width) =
            factors[static_cast<Eigen::Index>(row)] * Eigen::Map<const Vector>(dense_.row(row), width);
    };
    crossProducts(rows(), width, writeDense, amongDense.data());

    Matrix products = Matrix::Zero(size, size);
    Matrix withDense = Matrix::Zero(width, size);
    for (Eigen::Index row = 0; row < factors.size(); ++row) {
        for (const Eigen::Index one : onesOf(row)) {
            if (placeOf[one] < 0) {
                continue;
            }
            const double factor = factors[row] * factors[row] * step_[one];
            withDense.col(placeOf[one]) += factor * Eigen::Map<const Vector>(dense_.row(row), width);
            for (const Eigen::Index other : onesOf(row)) {
                if (placeOf[other] >= 0) {
                    products(placeOf[other], placeOf[one]) += factor * step_[other];
                }
            }
        }
    }
    for (Eigen::Index own = 0; own < width; ++own) {
        if (const Eigen::Index place = placeOf[denseColumns_[own]]; place >= 0) {
            withDense.col(place) = amongDense.col(own);
        }
    }
    for (Eigen::Index own = 0; own < width; ++own) {
        if (const Eigen::Index place = placeOf[denseColumns_[own]]; place >= 0) {
            products.row(place) = withDense.row(own);
            products.col(place) = withDense.row(own);
        }
    }

    const Vector absent = absent_(columns);
    const Vector sums = withDense.row(width - 1);
    const Vector totals = sums + factors.squaredNorm() * absent;
    for (Eigen::Index column = 0; column < size; ++column) {
        products.col(column) += absent[column] * totals + sums[column] * absent;
    }
    return products;
}

void SparseCases::writeCase(std::size_t row, double* values) const {
    Eigen::Map<Vector> whole(values, absent_.size());
    whole = absent_;
    whole(denseColumns_) = Eigen::Map<const Vector>(dense_.row(row), std::ssize(denseColumns_));
    for (const Eigen::Index one : onesOf(row)) {
        whole[one] += step_[one];
    }
}

} // namespace ncv::inline learn
