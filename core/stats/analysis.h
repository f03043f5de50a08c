#pragma once

#include "core/stats/data_sets/across_data_sets.h"
#include "core/stats/folds/comparison.h"
#include "core/stats/folds/model_analysis.h"
#include "core/stats/folds/pairing.h"
#include "core/stats/folds/summary.h"
#include "core/stats/predictions/pooled.h"
#include "core/study/edits/edit.h"
#include "core/study/fold_labels.h"
#include "core/study/metrics/metric.h"
#include "core/study/predictions/predictions.h"
#include "core/study/study.h"

#include <cstddef>
#include <string>
#include <vector>

namespace ncv::inline stats {

/// All models of one data set on one metric.
struct MetricAnalysis {
    std::size_t dataSet = 0; ///< Index in the study.
    std::size_t metric = 0;  ///< Index in the study.
    std::string name;        ///< As the JSON and the CSV have it: "auc", or "auc (iris)".
    std::string label;       ///< For readers: "ROC AUC".
    MetricKind kind;
    Direction direction = Direction::Higher;
    bool directionAssumed = false;
    bool hasSameSplits = false;        ///< Its repeats are seeds on the same folds.
    std::vector<ModelAnalysis> models; ///< The models that have scores on this metric.

    std::vector<std::size_t> ranking; ///< Indices into `models`, the best first.
    PairComparisons pairs;

    const std::vector<Comparison>& comparisons() const { return pairs.of(*this); }

    /// `a` against `b`, two different indices into `models`.
    Comparison comparison(std::size_t a, std::size_t b) const;
    /// `model` must be one of `models`.
    std::size_t indexOf(const ModelAnalysis& model) const { return static_cast<std::size_t>(&model - models.data()); }

    /// The model with that index in the study, or null if it has no scores here.
    const ModelAnalysis* find(std::size_t model) const;

    bool operator==(const MetricAnalysis&) const = default;
};

/// What follows from a model's folds, whatever its scores.
struct FoldDesign {
    Shape shape;
    std::vector<Fault> faults;
    bool operator==(const FoldDesign&) const = default;
};

struct Analysis {
    Confidence confidence;
    IntervalKind interval = IntervalKind::Recommended; ///< The one that goes with every estimate.
    std::vector<MetricAnalysis> metrics; ///< For each data set in turn, one for each of the study's metrics.
    std::vector<Fault> faults;           ///< All faults, those of the folds first.
    std::vector<FoldDesign> designs;     ///< One for each of the study's models.
    Shared<Pairing> pairing;
    std::vector<AcrossDataSets> across; ///< One for each metric that has two models and two data sets.
    PooledAnalysis pooled;              ///< The figures of the models that have predictions.

    /// Null if the metric has nothing to compare across data sets.
    const AcrossDataSets* acrossOf(std::size_t metric) const;

    /// The analysis of the metric on the model's data set.
    const MetricAnalysis& of(const Study& study, SeriesId id) const;
    bool operator==(const Analysis&) const = default;
};

/// A pure function of the study. A figure that a fault touches is absent, never computed without that cell.
Analysis analyse(const Study& study);
/// Turns the analysis from before an edit into what analyse() would give, computing only what the edit touched.
void reanalyse(Analysis& analysis, const Study& study, const Change& change);

} // namespace ncv::inline stats
