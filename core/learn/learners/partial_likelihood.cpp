#include "core/learn/learners/partial_likelihood.h"

#include "core/base/limits.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace ncv::inline learn {

PartialLikelihood::PartialLikelihood(const EncodedData& data, const RowSet& rows)
    : order_(rows.size()), events_(rows.size()), expected_(rows.size()) {
    const auto timeOf = [&](Eigen::Index index) { return data.y[rows[index]]; };
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, std::greater(), timeOf);

    double events = 0;
    for (std::size_t place = 0; place < order_.size(); ++place) {
        events += events_[order_[place]] = data.events[rows[order_[place]]];
        if (events > 0 && (place + 1 == order_.size() || timeOf(order_[place + 1]) != timeOf(order_[place]))) {
            times_.push_back({timeOf(order_[place]), std::exchange(events, 0), place + 1});
        }
    }
}

double PartialLikelihood::valueAt(const Vector& logHazards) {
    constexpr double lowestExponent = -600;
    shift_ = logHazards.maxCoeff();
    const Vector exponents = (logHazards.array() - shift_).max(lowestExponent);
    hazards_ = exponents.array().exp();

    double value = -events_.dot(exponents);
    double sum = 0;
    std::size_t place = 0;
    for (EventTime& time : times_) {
        for (; place < time.atRisk; ++place) {
            sum += hazards_[order_[place]];
        }
        time.hazards = sum;
        value += time.events * std::log(sum);
    }

    double cumulated = 0;
    auto time = times_.rbegin();
    for (place = order_.size(); place-- > 0;) {
        for (; time != times_.rend() && place < time->atRisk; ++time) {
            cumulated += time->events / time->hazards;
        }
        expected_[order_[place]] = hazards_[order_[place]] * cumulated;
    }
    return value;
}

Vector PartialLikelihood::gradient() const {
    return expected_ - events_;
}

Matrix PartialLikelihood::curvatureOf(const Matrix& cases) const {
    const auto width = static_cast<std::size_t>(cases.cols());
    Matrix ofRows(width, width);
    crossProducts(
        order_.size(), width,
        [&](std::size_t index, double* row) {
            const auto own = static_cast<Eigen::Index>(index);
            Eigen::Map<Vector>(row, cases.cols()) = std::sqrt(expected_[own]) * cases.row(own);
        },
        ofRows.data());

    // Each event takes off the square of the mean case among those at risk.
    Matrix means(width, times_.size());
    Vector sum = Vector::Zero(cases.cols());
    std::size_t place = 0;
    for (std::size_t index = 0; index < times_.size(); ++index) {
        for (; place < times_[index].atRisk; ++place) {
            sum += hazards_[order_[place]] * cases.row(order_[place]);
        }
        means.col(static_cast<Eigen::Index>(index)) = sum * (std::sqrt(times_[index].events) / times_[index].hazards);
    }
    Matrix ofMeans(width, width);
    crossProducts(
        times_.size(), width,
        [&](std::size_t index, double* row) {
            Eigen::Map<Vector>(row, cases.cols()) = means.col(static_cast<Eigen::Index>(index));
        },
        ofMeans.data());
    return ofRows - ofMeans;
}

CumulativeHazard PartialLikelihood::baseline() const {
    CumulativeHazard hazard;
    double cumulated = 0;
    for (const EventTime& time : times_ | std::views::reverse) {
        hazard.times.push_back(time.time);
        hazard.values.push_back(
            std::min(cumulated += time.events * std::exp(-shift_ - std::log(time.hazards)), limits::score));
    }
    return hazard;
}

} // namespace ncv::inline learn
