#include "core/stats/predictions/calibration.h"

#include "core/base/ranges.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

namespace ncv::inline stats {
namespace {

double logitOf(double probability) {
    const double clipped = clippedProbability(probability);
    return std::log(clipped / (1 - clipped));
}

/// The probability under which that share of the rows lies. The bins are in rising order.
double quantileOf(std::span<const CalibrationBin> bins, double share) {
    const double rows = sumOf(bins, [&](const CalibrationBin& bin) { return bin.observed.whole; });
    double below = 0;
    for (const CalibrationBin& bin : bins) {
        below += bin.observed.whole;
        if (below >= share * rows) {
            return bin.predicted;
        }
    }
    return bins.back().predicted;
}

/// Harrell's basis, with an intercept. It is linear beyond the outer knots.
Eigen::RowVectorXd splineAt(double x, const std::vector<double>& knots) {
    const auto cube = [&](double knot) { return std::pow(std::max(x - knot, 0.0), 3); };
    const double last = knots.back();
    const double beforeLast = knots[knots.size() - 2];
    Eigen::RowVectorXd terms(knots.size());
    terms.head(2) << 1, x;
    for (std::size_t index = 0; index + 2 < knots.size(); ++index) {
        const double knot = knots[index];
        const double tail = (cube(last) * (beforeLast - knot) - cube(beforeLast) * (last - knot)) / (last - beforeLast);
        terms(static_cast<Eigen::Index>(index) + 2) = (cube(knot) + tail) / std::pow(last - knots.front(), 2);
    }
    return terms;
}

/// By Newton's method. Absent if that does not settle, as when the classes are separated.
std::optional<Eigen::VectorXd> fitSpline(std::span<const CalibrationBin> bins, const std::vector<double>& knots) {
    constexpr int mostSteps = 30;
    constexpr double tolerance = 1e-8;
    const auto count = static_cast<Eigen::Index>(bins.size());
    Eigen::MatrixXd design(count, knots.size());
    Eigen::ArrayXd events(count);
    Eigen::ArrayXd rows(count);
    for (Eigen::Index index = 0; index < count; ++index) {
        const CalibrationBin& bin = bins[static_cast<std::size_t>(index)];
        design.row(index) = splineAt(logitOf(bin.predicted), knots);
        events(index) = bin.observed.part;
        rows(index) = bin.observed.whole;
    }

    Eigen::VectorXd weights = Eigen::VectorXd::Zero(design.cols());
    for (int step = 0; step < mostSteps; ++step) {
        const Eigen::ArrayXd fitted = 1 / (1 + (-(design * weights).array()).exp());
        const Eigen::MatrixXd weighted = design.array().colwise() * (rows * fitted * (1 - fitted));
        const Eigen::MatrixXd information = design.transpose().lazyProduct(weighted);
        const Eigen::VectorXd change = information.ldlt().solve(design.transpose() * (events - rows * fitted).matrix());
        weights += change;
        if (change.norm() < tolerance) {
            return weights;
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<CalibrationPoint> smoothCalibration(const Ranking& ranking, double events) {
    constexpr std::size_t mostBins = 5000; // Finer ones would not move a pixel.
    constexpr double eventsForFourKnots = 100;
    constexpr double tail = 0.01;
    constexpr int steps = 80;
    const std::vector<CalibrationBin> bins = calibrationBins(ranking, mostBins);
    std::vector<double> knots =
        events < eventsForFourKnots ? std::vector{0.1, 0.5, 0.9} : std::vector{0.05, 0.35, 0.65, 0.95};
    std::ranges::transform(knots, knots.begin(), [&](double share) { return logitOf(quantileOf(bins, share)); });
    const bool areDistinct = std::ranges::adjacent_find(knots) == knots.end();
    const std::optional<Eigen::VectorXd> weights = areDistinct ? fitSpline(bins, knots) : std::nullopt;

    std::vector<CalibrationPoint> curve;
    const double low = quantileOf(bins, tail);
    const double high = quantileOf(bins, 1 - tail);
    for (int step = 0; weights && step <= steps; ++step) {
        const double predicted = low + (high - low) * step / steps;
        curve.push_back({predicted, 1 / (1 + std::exp(-splineAt(logitOf(predicted), knots).dot(*weights)))});
    }
    return curve;
}

} // namespace ncv::inline stats
