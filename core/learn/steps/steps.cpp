#include "core/learn/steps/steps.h"

#include "core/base/cancellation.h"
#include "core/base/moments.h"
#include "core/base/ranges.h"
#include "core/learn/algebra/matrix.h"
#include "core/learn/learners/partial_likelihood.h"
#include "core/learn/learners/sample.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>

namespace ncv::inline learn {
namespace {

/// For each predictor, the squares that the target explains over all its squares. F rises with it.
Vector explainedShares(const SplitData& split) {
    const EncodedData& data = split.data;
    const Sample sample = sampleOf(data, split.training, Products::Omitted);
    const TrainingSet training(data, sample);
    Vector explained = Vector::Zero(training.predictors());
    std::vector<RowSet> rowsOfClass(data.outcome.classes());
    if (data.outcome.isTimes()) {
        PartialLikelihood likelihood(data, split.training);
        likelihood.valueAt(Vector::Zero(training.rows()));
        explained = training.combineRows(likelihood.gradient()).cwiseAbs2();
    } else if (data.outcome.isNumbers()) {
        explained = training.combineRows(training.centredTarget()).cwiseAbs2();
    } else {
        for (const std::uint32_t row : split.training) {
            rowsOfClass[data.classAt(row)].push_back(row);
        }
    }
    for (RowSet& rows : rowsOfClass) {
        const Sample ofClass = sampleOf(data, std::move(rows), Products::Omitted);
        explained +=
            ofClass.size() *
            (ofClass.mean - sample.mean).head(training.predictors()).cwiseProduct(training.inverseScale()).cwiseAbs2();
    }
    // A constant predictor has no F, and comes last.
    return (training.inverseScale().array() > 0).select(explained, -1);
}

} // namespace

SplitData copyOfSplit(const EncodedData& data, const RowSet& training, const RowSet& heldOut) {
    SplitData split{.data = {.predictors = data.predictors, .columnOf = data.columnOf, .outcome = data.outcome}};
    split.data.x.reserve((training.size() + heldOut.size()) * data.predictors.size());
    for (const auto& [rows, places] : {std::pair{&training, &split.training}, {&heldOut, &split.heldOut}}) {
        for (const std::uint32_t row : *rows) {
            places->push_back(static_cast<std::uint32_t>(split.data.rows()));
            append(split.data.x, data.row(row));
            split.data.y.push_back(data.y[row]);
            if (data.outcome.isTimes()) {
                split.data.events.push_back(data.events[row]);
            }
        }
    }
    return split;
}

void imputeMedians(SplitData& split) {
    // A few predictors at a time, so that the table is read in whole lines of the cache.
    constexpr std::size_t together = 8;
    std::vector<double>& x = split.data.x;
    const std::size_t width = split.data.predictors.size();
    const std::size_t rows = split.data.rows();
    const std::size_t training = split.training.size(); // They come first.
    std::vector<double> medians(width);
    std::vector<double> known(together * training);
    for (std::size_t first = 0; first < width; first += together) {
        refuseIfCancelled();
        const std::size_t count = std::min(together, width - first);
        std::array<std::size_t, together> sizes{};
        std::array<std::size_t, together> gaps{};
        for (std::size_t row = 0; row < rows; ++row) {
            for (std::size_t own = 0; own < count; ++own) {
                const double value = x[row * width + first + own];
                gaps[own] += static_cast<std::size_t>(std::isnan(value));
                if (row < training) {
                    known[own * training + sizes[own]] = value;
                    sizes[own] += static_cast<std::size_t>(!std::isnan(value));
                }
            }
        }
        for (std::size_t own = 0; own < count; ++own) {
            // With no value at all the predictor becomes constant, and so has no effect.
            const bool isNeeded = gaps[own] > 0 && sizes[own] > 0;
            medians[first + own] = isNeeded ? quantileOf(std::span(known).subspan(own * training, sizes[own]), 0.5) : 0;
        }
    }

    for (std::size_t row = 0; row < rows; ++row) {
        double* values = &x[row * width];
        for (std::size_t predictor = 0; predictor < width; ++predictor) {
            const double median = medians[predictor];
            values[predictor] = std::isnan(values[predictor]) ? median : values[predictor];
        }
    }
}

std::vector<std::size_t> rankPredictors(const SplitData& split) {
    const Vector shares = explainedShares(split);
    std::vector<std::size_t> order(split.data.predictors.size());
    std::iota(order.rbegin(), order.rend(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::size_t predictor) { return shares[static_cast<Eigen::Index>(predictor)]; });
    return order;
}

SplitData withStrongest(const SplitData& split, std::vector<std::size_t> ranking, std::size_t count) {
    ranking.resize(std::min(ranking.size(), count));
    std::ranges::sort(ranking);
    return {withPredictors(split.data, ranking), split.training, split.heldOut};
}

} // namespace ncv::inline learn
