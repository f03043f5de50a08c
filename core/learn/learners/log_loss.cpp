#include "core/learn/learners/log_loss.h"

#include "core/base/cancellation.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

namespace ncv::inline learn {

LogLoss::LogLoss(const TrainingSet& training, Precision precision) : LogLoss(PaddedRows(), training) {
    width_ = training.predictors() + 1;
    sparseCases_ = SparseCases::of(training, training.sample().rows);
    if (!sparseCases_) {
        cases_ = training.casesOf(training.sample().rows);
        compactCases_ = precision == Precision::Single ? std::optional(CompactRows(cases_)) : std::nullopt;
    }
}

LogLoss::LogLoss(PaddedRows cases, const TrainingSet& training)
    : width_(static_cast<Eigen::Index>(cases.width())),
      cases_(std::move(cases)),
      targets_(Matrix::Zero(training.rows(), static_cast<Eigen::Index>(training.outputs()))),
      weights_(training.rows()),
      logits_(targets_),
      probabilities_(targets_) {
    for (Eigen::Index row = 0; row < training.rows(); ++row) {
        const auto label = static_cast<Eigen::Index>(training.targetAt(row));
        labels_.push_back(label);
        weights_[row] = training.weightAt(row);
        if (targets_.cols() == 1) {
            targets_(row, 0) = training.targetAt(row);
        } else {
            targets_(row, label) = 1;
        }
    }
}

template <typename Block, typename Parameters>
void LogLoss::addGradientOf(const Block& block, Eigen::Index first, Eigen::Index count, const Parameters& parameters,
                            Matrix& gradient) {
    for (Eigen::Index output = 0; output < parameters.cols(); ++output) {
        multiplyRows(block, parameters.col(output).data(), &logits_(first, output));
    }
    if (parameters.cols() == 1) {
        applyLink(Link::Logistic, &logits_(first, 0), count, &probabilities_(first, 0));
    } else {
        // A class at a time, as the values lie.
        Eigen::ArrayXd highest = logits_.col(0).segment(first, count);
        for (Eigen::Index output = 1; output < parameters.cols(); ++output) {
            highest = highest.max(logits_.col(output).segment(first, count).array());
        }
        Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(count);
        for (Eigen::Index output = 0; output < parameters.cols(); ++output) {
            residuals_.head(count) = logits_.col(output).segment(first, count).array() - highest;
            applyLink(Link::Exponential, residuals_.data(), count, &probabilities_(first, output));
            sums += probabilities_.col(output).segment(first, count).array();
        }
        probabilities_.middleRows(first, count).array().colwise() *= sums.inverse().eval();
    }
    for (Eigen::Index output = 0; output < parameters.cols(); ++output) {
        residuals_.head(count) =
            (probabilities_.col(output) - targets_.col(output)).cwiseProduct(weights_).segment(first, count);
        addScaledRows(block, residuals_.data(), gradient.col(output).data());
    }
}

Matrix LogLoss::gradientAt(const Matrix& parameters) {
    refuseIfCancelled();
    Matrix gradient = zeroParameters();
    if (sparseCases_) {
        residuals_.resize(rows());
        addGradientOf(*sparseCases_, 0, rows(), parameters, gradient);
        return gradient;
    }

    // A block of cases stays in the nearest cache between its two uses.
    constexpr std::size_t valuesInBlock = 3072;
    const auto blockRows = static_cast<Eigen::Index>(std::max<std::size_t>(valuesInBlock / cases_.stride() / 8 * 8, 8));
    const Eigen::MatrixXf compactParameters = parameters.cast<float>();
    residuals_.resize(blockRows);
    for (Eigen::Index first = 0; first < weights_.size(); first += blockRows) {
        const Eigen::Index count = std::min(blockRows, weights_.size() - first);
        if (compactCases_) {
            addGradientOf(compactCases_->block(first, count), first, count, compactParameters, gradient);
        } else {
            addGradientOf(RowBlock(cases_, first, count, cases_.width()), first, count, parameters, gradient);
        }
    }
    return gradient;
}

double LogLoss::value() const {
    double sum = 0;
    for (Eigen::Index row = 0; row < weights_.size(); ++row) {
        // Written so, the loss neither overflows nor cancels.
        if (logits_.cols() == 1) {
            const double against = labels_[row] == 1 ? -logits_(row, 0) : logits_(row, 0);
            sum += weights_[row] * (std::max(against, 0.0) + std::log1p(std::exp(-std::abs(against))));
        } else {
            sum -= weights_[row] * std::log(probabilities_(row, labels_[row]));
        }
    }
    return sum;
}

Matrix LogLoss::productsOver(std::span<const Eigen::Index> parameters, const Matrix& factors) const {
    const auto stride = static_cast<Eigen::Index>(PaddedRows::padded(width_));
    std::vector<Eigen::Index> columns;
    std::vector<Eigen::Index> outputs;
    for (const Eigen::Index parameter : parameters) {
        columns.push_back(parameter % stride);
        outputs.push_back(parameter / stride);
    }
    if (sparseCases_ && outputs.front() == outputs.back()) {
        return sparseCases_->products(columns, factors.col(outputs.front()));
    }

    Vector wholeCase(width_);
    const auto writeCase = [&](std::size_t row, double* values) {
        if (sparseCases_) {
            sparseCases_->writeCase(row, wholeCase.data());
        }
        const double* own = sparseCases_ ? wholeCase.data() : cases_.row(row);
        for (std::size_t index = 0; index < columns.size(); ++index) {
            values[index] = factors(static_cast<Eigen::Index>(row), outputs[index]) * own[columns[index]];
        }
    };
    Matrix products(parameters.size(), parameters.size());
    crossProducts(rows(), parameters.size(), writeCase, products.data());
    return products;
}

/// The sum over the cases x of weight p (1 - p) x x'.
Matrix LogLoss::curvatureOf(Eigen::Index output) const {
    // The curvature only guides the steps, so cases that are all but certain can be left out. Among many classes, most
    // cases are all but certain not to be of this one.
    constexpr Eigen::Index manyClasses = 8;
    const double negligibleShare = probabilities_.cols() >= manyClasses ? 0.2 : 1e-7;
    const auto probabilities = probabilities_.col(output).array();
    const Vector shares = weights_.array() * probabilities * (1 - probabilities);
    if (sparseCases_) {
        return sparseCases_->products(indexList<Eigen::Index>(width_), shares.cwiseSqrt());
    }
    const double negligible = negligibleShare * shares.mean();
    std::vector<Eigen::Index> uncertain;
    for (Eigen::Index row = 0; row < shares.size(); ++row) {
        if (shares[row] > negligible) {
            uncertain.push_back(row);
        }
    }

    const Eigen::Index width = interceptRow() + 1;
    const auto writeWeightedCase = [&](std::size_t index, double* row) {
        Eigen::Map<Vector>(row, width) =
            std::sqrt(shares[uncertain[index]]) * Eigen::Map<const Vector>(cases_.row(uncertain[index]), width);
    };
    Matrix curvature(width, width);
    const auto locateCase = [&](std::size_t index) { return cases_.row(uncertain[index]); };
    crossProducts(uncertain.size(), width, writeWeightedCase, curvature.data(), locateCase);
    return curvature;
}

} // namespace ncv::inline learn
