#include "core/learn/steps/steps.h"

#include "core/base/cancellation.h"
#include "core/learn/algebra/matrix.h"
#include "core/learn/data/encoded_data.h"
#include "core/learn/learners/sample.h"
#include "core/learn/splits/row_set.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

namespace ncv {
namespace {

/// For each predictor, the squares that the target explains over all its squares. F rises with it.
Vector explainedShares(const SplitData& split) {
    const EncodedData& data = split.data;
    const Sample sample = sampleOf(data, split.training, Products::Omitted);
    const TrainingSet training(data, sample);
    Vector explained = Vector::Zero(training.predictors());
    std::vector<RowSet> rowsOfClass(data.classes.size());
    if (data.classes.empty()) {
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
    SplitData split{.data = {.predictors = data.predictors, .classes = data.classes}};
    split.data.x.reserve((training.size() + heldOut.size()) * data.predictors.size());
    for (const auto& [rows, places] : {std::pair{&training, &split.training}, {&heldOut, &split.heldOut}}) {
        for (const std::uint32_t row : *rows) {
            places->push_back(static_cast<std::uint32_t>(split.data.rows()));
            split.data.x.insert(split.data.x.end(), data.row(row).begin(), data.row(row).end());
            split.data.y.push_back(data.y[row]);
        }
    }
    return split;
}

void imputeMedians(SplitData& split) {
    std::vector<double>& x = split.data.x;
    const std::size_t width = split.data.predictors.size();
    std::vector<std::optional<double>> medians(width);
    const auto medianOfPredictor = [&](std::size_t predictor) {
        refuseIfCancelled();
        std::vector<double> known;
        for (const std::uint32_t row : split.training) {
            if (const double value = x[row * width + predictor]; !std::isnan(value)) {
                known.push_back(value);
            }
        }
        std::ranges::sort(known);
        // With no value at all the predictor becomes constant, and so has no effect.
        return known.empty() ? 0 : (known[(known.size() - 1) / 2] + known[known.size() / 2]) / 2;
    };

    for (std::size_t at = 0; at < x.size(); ++at) {
        if (std::isnan(x[at])) {
            std::optional<double>& median = medians[at % width];
            x[at] = median ? *median : median.emplace(medianOfPredictor(at % width));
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

SplitData withPredictors(const SplitData& split, const std::vector<std::size_t>& kept) {
    SplitData narrower{{.y = split.data.y, .classes = split.data.classes}, split.training, split.heldOut};
    for (const std::size_t predictor : kept) {
        narrower.data.predictors.push_back(split.data.predictors[predictor]);
    }
    for (std::size_t row = 0; row < split.data.rows(); ++row) {
        for (const std::size_t predictor : kept) {
            narrower.data.x.push_back(split.data.row(row)[predictor]);
        }
    }
    return narrower;
}

} // namespace ncv
