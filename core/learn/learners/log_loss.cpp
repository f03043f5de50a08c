#include "core/learn/learners/log_loss.h"

#include "core/base/cancellation.h"
#include "core/learn/algebra/kernels.h"
#include "core/learn/algebra/matrix.h"
#include "core/learn/learners/sample.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

namespace ncv {

LogLoss::LogLoss(PaddedRows cases, const TrainingSet& training, Precision precision)
    : cases_(std::move(cases)),
      targets_(Matrix::Zero(training.rows(), static_cast<Eigen::Index>(training.outputs()))),
      weights_(training.rows()),
      logits_(targets_),
      probabilities_(targets_) {
    if (precision == Precision::Single) {
        compactCases_.emplace(cases_);
    }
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
void LogLoss::addGradientOf(const Block& block, Eigen::Index first, const Parameters& parameters, Matrix& gradient) {
    const auto count = static_cast<Eigen::Index>(block.count);
    for (Eigen::Index output = 0; output < parameters.cols(); ++output) {
        multiplyRows(block, parameters.col(output).data(), &logits_(first, output));
    }
    if (parameters.cols() == 1) {
        applyLink(Link::Logistic, &logits_(first, 0), block.count, &probabilities_(first, 0));
    } else {
        // A class at a time, as the values lie.
        Eigen::ArrayXd highest = logits_.col(0).segment(first, count);
        for (Eigen::Index output = 1; output < parameters.cols(); ++output) {
            highest = highest.max(logits_.col(output).segment(first, count).array());
        }
        Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(count);
        for (Eigen::Index output = 0; output < parameters.cols(); ++output) {
            residuals_.head(count) = logits_.col(output).segment(first, count).array() - highest;
            applyLink(Link::Exponential, residuals_.data(), block.count, &probabilities_(first, output));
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
    // A block of cases stays in the nearest cache between its two uses.
    constexpr std::size_t valuesInBlock = 3072;
    const auto blockRows = static_cast<Eigen::Index>(std::max<std::size_t>(valuesInBlock / cases_.stride() / 8 * 8, 8));
    const Eigen::MatrixXf compactParameters = parameters.cast<float>();
    Matrix gradient = zeroParameters();
    residuals_.resize(blockRows);
    for (Eigen::Index first = 0; first < weights_.size(); first += blockRows) {
        const Eigen::Index count = std::min(blockRows, weights_.size() - first);
        if (compactCases_) {
            addGradientOf(compactCases_->block(first, count), first, compactParameters, gradient);
        } else {
            addGradientOf(RowBlock(cases_, first, count, cases_.width()), first, parameters, gradient);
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

/// The sum over the cases x of weight p (1 - p) x x'.
Matrix LogLoss::curvatureOf(Eigen::Index output) const {
    // It only guides the steps, so cases that are all but certain can be left out.
    // Among many classes, most cases are all but certain not to be of this one.
    constexpr Eigen::Index manyClasses = 8;
    const double negligibleShare = probabilities_.cols() >= manyClasses ? 0.2 : 1e-7;
    const auto probabilities = probabilities_.col(output).array();
    const Vector shares = weights_.array() * probabilities * (1 - probabilities);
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

} // namespace ncv
