#include "core/stats/predictions/influence.h"

#include "core/stats/moments.h"
#include "core/study/predictions/predictions.h"
#include "core/study/predictions/ranking.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>

namespace ncv {
namespace {

std::optional<Influence> influenceOnAuc(const MeasuredRows& measured) {
    const Predictions& predictions = measured.predictions;
    if (predictions.task() != Task::Binary) {
        return std::nullopt;
    }
    const Ranking ranking = rankingOf(predictions, measured.rows);
    if (ranking.positives() < 2 || ranking.negatives() < 2) {
        return std::nullopt;
    }

    Influence influence{ranking.areaUnderRoc()};
    influence.terms.reserve(measured.rows.size());
    for (const RowIndex row : measured.rows) {
        const bool isPositive = predictions.rows->classAt(row) == 1;
        const double size = isPositive ? ranking.positives() : ranking.negatives();
        influence.terms.push_back((ranking.placementOf(predictions.values[row], isPositive) - influence.value) /
                                  std::sqrt(size * (size - 1)));
    }
    return influence;
}

Influence influenceOnMeanLoss(const MeasuredRows& measured, Measure measure) {
    Influence influence;
    influence.terms.reserve(measured.rows.size());
    for (const RowIndex row : measured.rows) {
        influence.terms.push_back(measured.lossOf(measure, row));
    }
    influence.value = meanOf(influence.terms);
    for (double& term : influence.terms) {
        term = (term - influence.value) / static_cast<double>(measured.rows.size());
    }
    return influence;
}

std::optional<Influence> influenceOnR2(const MeasuredRows& measured) {
    const std::optional<double> r2 = measured.measure(Measure::R2);
    if (!r2) {
        return std::nullopt;
    }
    std::vector<double> squares;
    for (const RowIndex row : measured.rows) {
        squares.push_back(measured.predictions.rows->truth[row]);
    }
    const double mean = meanOf(squares);
    for (double& square : squares) {
        square = std::pow(square - mean, 2);
    }

    const double total = std::accumulate(squares.begin(), squares.end(), 0.0);
    Influence influence{*r2};
    for (std::size_t index = 0; index < squares.size(); ++index) {
        influence.terms.push_back(((1 - *r2) * squares[index] - measured.lossOf(Measure::Mse, measured.rows[index])) /
                                  total);
    }
    return influence;
}

} // namespace

std::optional<Influence> influenceOn(const MeasuredRows& measured, Measure measure) {
    if (measured.rows.size() < 2 || !canMeasure(measure, measured.predictions)) {
        return std::nullopt;
    }
    switch (measure) {
    case Measure::RocAuc:
        return influenceOnAuc(measured);
    case Measure::R2:
        return influenceOnR2(measured);
    case Measure::Accuracy:
    case Measure::Brier:
    case Measure::LogLoss:
    case Measure::Mse:
    case Measure::Mae:
        return influenceOnMeanLoss(measured, measure);
    default:
        return std::nullopt;
    }
}

std::size_t countGroups(const PredictedRows& rows) {
    return rows.group.empty() ? 0 : std::ranges::max(rows.group) + std::size_t{1};
}

double varianceOf(std::span<const double> terms, const MeasuredRows& measured) {
    const auto sumOfSquares = [](std::span<const double> values) {
        return std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
    };
    const PredictedRows& rows = *measured.predictions.rows;
    if (rows.group.empty()) {
        return sumOfSquares(terms);
    }

    std::vector<double> sums(countGroups(rows));
    for (std::size_t index = 0; index < terms.size(); ++index) {
        sums[rows.group[measured.rows[index]]] += terms[index];
    }
    return sums.size() >= enoughGroups ? sumOfSquares(sums) : std::max(sumOfSquares(sums), sumOfSquares(terms));
}

} // namespace ncv
