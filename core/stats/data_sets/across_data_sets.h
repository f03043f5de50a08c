#pragma once

#include "core/stats/data_sets/friedman.h"
#include "core/study/metrics/metric.h"
#include "core/study/study.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv::inline stats {

/// The models' means on one data set.
struct DataSetRow {
    std::size_t dataSet = 0; ///< Index in the study.
    Direction direction = Direction::Higher;
    std::vector<std::optional<double>> means; ///< By model, to 12 digits.
    std::vector<double> ranks;                ///< Empty if a model has no mean here.

    bool operator==(const DataSetRow&) const = default;
};

struct RankedModel {
    std::string name;
    std::size_t firstModel = 0; ///< Index in the study of the first that has this name.
    std::optional<double> meanRank;

    bool operator==(const RankedModel&) const = default;
};

/// Model a against model b, over the ranked data sets.
struct PairAcross {
    std::size_t a = 0; ///< Index among the ranked models.
    std::size_t b = 0;
    std::size_t wins = 0; ///< Data sets on which a is better.
    std::size_t ties = 0;
    std::size_t losses = 0;
    double p = 1;
    double pHolm = 1;
    bool favoursA = false; ///< By the test, which weighs the size of each difference. The mean ranks may disagree.

    bool operator==(const PairAcross&) const = default;
};

/// All models on one metric, with each data set as one observation (Demšar 2006).
struct AcrossDataSets {
    std::size_t metric = 0;
    std::vector<RankedModel> models; ///< In input order.
    std::vector<DataSetRow> rows;    ///< The data sets on which any model has a mean.
    /// The data sets on which all models have a mean. With fewer than two, there is no ranking, test or pair.
    std::size_t rankedRows = 0;

    std::vector<std::size_t> ranking; ///< Indices into `models`, the lowest mean rank first.
    std::optional<FriedmanTest> friedman;
    std::vector<PairAcross> pairs; ///< In input order.

    /// Absent if that data set is not ranked.
    std::optional<double> rankOf(std::string_view model, std::size_t dataSet) const;

    /// The pair of two different models, in either order.
    PairAcross pair(std::size_t a, std::size_t b) const;

    /// The longest runs of `ranking` in which the tests separate no two models, as first and last places in it.
    std::vector<std::pair<std::size_t, std::size_t>> unseparatedRuns(double alpha) const;

    /// With fewer data sets, no adjusted p can fall below `alpha`, whatever the scores.
    std::size_t dataSetsNeeded(double alpha) const;

    bool operator==(const AcrossDataSets&) const = default;
};

struct Analysis;

/// From the means within each data set, which `analysis` must have. Absent without two models and two data sets.
std::optional<AcrossDataSets> compareAcrossDataSets(const Study& study, const Analysis& analysis, std::size_t metric);

} // namespace ncv::inline stats
