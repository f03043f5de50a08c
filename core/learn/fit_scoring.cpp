#include "core/learn/fit_scoring.h"

#include "core/learn/algebra/matrix.h"

namespace ncv::inline learn {

/// From the sample's products, without visiting its rows. Absent if they cannot give it.
std::optional<double> FitScorer::scoreFromProducts(const Fit& fit, RunMetric metric) const {
    if (!needsOnlySquaredError(metric) || !sample_.hasProducts() || !fit.isLinear()) {
        return std::nullopt;
    }
    const Eigen::Index p = training_.predictors();
    const Vector slopes = fit.weights.col(0).head(p).cwiseProduct(training_.inverseScale());

    // An error is the mean error plus the row's deviations, the target's last, times these coefficients.
    Vector coefficients(p + 1);
    coefficients << -slopes, 1;
    const double meanError =
        sample_.mean[p] - fit.weights(p, 0) - slopes.dot((sample_.mean - training_.sample().mean).head(p));
    const double errors = coefficients.dot(sample_.products * coefficients) + sample_.size() * meanError * meanError;

    // In a near-perfect fit nearly all digits cancel.
    constexpr double smallestReliableShare = 1e-6;
    if (errors <= smallestReliableShare * coefficients.cwiseAbs2().dot(sample_.squares)) {
        return std::nullopt;
    }
    return scoreOfSquares(metric, errors, sample_.squares[p], sample_.size());
}

const PaddedRows& FitScorer::cases() {
    if (cases_.rows() == 0) {
        cases_ = training_.casesOf(sample_.rows);
    }
    return cases_;
}

Outputs FitScorer::outputs(const Fit& fit) {
    if (fit.isLinear() && !sparseCases_ && cases_.rows() == 0) {
        sparseCases_ = SparseCases::of(training_, sample_.rows);
    }
    return fit.isLinear() && sparseCases_ ? fit.outputsFor(*sparseCases_) : fit.outputsFor(cases());
}

const Truth& FitScorer::truth() {
    return truth_ ? *truth_ : truth_.emplace(training_.data(), sample_.rows);
}

std::vector<double> FitScorer::scores(const Fit& fit, std::span<const RunMetric> metrics, double cut) {
    std::optional<Outputs> predicted;
    std::vector<double> result;
    for (const RunMetric metric : metrics) {
        const std::optional<double> quick = scoreFromProducts(fit, metric);
        if (!quick && !predicted) {
            predicted = outputs(fit);
        }
        result.push_back(quick ? *quick : truth().scoreOf(metric, *predicted, cut));
    }
    return result;
}

} // namespace ncv::inline learn
