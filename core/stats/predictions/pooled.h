#pragma once

#include "core/stats/folds/summary.h"
#include "core/stats/predictions/row_rule.h"
#include "core/study/predictions/measures.h"
#include "core/study/predictions/predictions.h"
#include "core/study/predictions/ranking.h"
#include "core/study/study.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

// The figures that follow from all of a model's out-of-fold rows.

namespace ncv::inline stats {

enum class PooledAbsence {
    NeedsProbabilities,
    NeedsScores,
    NeedsBothClasses,
    NoSuchRows,
    NoSpread,
    NoFiniteFit,
    NoRanking,
    OneClassPerFold
};

struct PooledFigure {
    Measure measure = Measure::Accuracy;
    std::optional<double> value; ///< The estimate, which is all that documents print.
    std::optional<Interval> interval;
    std::optional<double> pooledValue; ///< It differs for ranking measures, whose estimate is a mean over folds.
    std::optional<Interval> pooledInterval;
    PooledAbsence reason = PooledAbsence::NoSuchRows; ///< If a value is absent.

    bool operator==(const PooledFigure&) const = default;
};

struct PooledModel {
    std::size_t model = 0; ///< Index in the study.
    RowInputs inputs;
    std::size_t rows = 0; ///< Of the first repeat.
    std::size_t units = 0;
    std::size_t repeats = 1;
    std::vector<PooledFigure> figures; ///< One for each measure of the task, and for any further metric of the study.
    Confusion confusion;               ///< The mean over the repeats.
    Shared<Ranking> ranking;           ///< Of all repeats' rows. Empty unless there are scores of two classes.
    std::size_t clippedRows = 0;       ///< Rows whose probability of the true class is 0, or all but.

    const Predictions& predictions() const { return *inputs.predictions; }

    bool hasFewGroups() const { return !predictions().rows->group.empty() && units < RowRule::enoughGroups; }

    /// Null if the measure is not among the figures.
    const PooledFigure* find(Measure measure) const;
    const PooledFigure& figure(Measure measure) const { return *find(measure); }

    /// The first measure that has a value.
    const PooledFigure& leading() const;

    /// What the confusion would be at another threshold. It needs the ranking.
    Confusion confusionAt(double threshold) const;
    /// A quick look at another threshold, from the counts alone: what it moves has no interval.
    PooledModel atThreshold(double threshold) const;

    bool operator==(const PooledModel&) const = default;
};

/// `index` is that of the model in its study.
PooledModel poolModel(std::size_t index, const RowInputs& inputs, const std::vector<Measure>& measures);

/// The figure by that rule. For a share, `positive` is the class that is set against the rest.
PooledFigure figureBy(const RowRule& rule, const Predictions& predictions, Measure measure, std::size_t positive = 1);

/// Some predicted rows with each model's figures on them: a table that the final models were scored on, or a subgroup.
struct EvaluationSet {
    std::string name;
    std::size_t rows = 0;
    std::optional<std::size_t> events; ///< Rows of the positive class, or with the event.
    std::vector<PooledModel> models;   ///< Empty if the rows are too few for figures.

    /// Null if that model of the study has no figures here.
    const PooledModel* find(std::size_t model) const;

    bool operator==(const EvaluationSet&) const = default;
};

/// The subgroups of one column.
struct Subgroups {
    std::string name;
    std::vector<EvaluationSet> levels;

    bool operator==(const Subgroups&) const = default;
};

struct ValidationAnalysis {
    EvaluationSet all;
    std::vector<Subgroups> subgroups;

    bool operator==(const ValidationAnalysis&) const = default;
};

struct PooledAnalysis {
    std::vector<PooledModel> models;
    std::vector<Subgroups> subgroups;
    std::vector<ValidationAnalysis> validations;

    /// Null if that model of the study has no predictions.
    const PooledModel* find(std::size_t model) const;

    bool operator==(const PooledAnalysis&) const = default;
};

/// It takes over from `before` whatever still holds.
PooledAnalysis poolPredictions(const Study& study, Confidence confidence, const PooledAnalysis& before = {});

/// The pooled figures of each subgroup's rows. One with under 5 rows of either class has counts only. A baseline is
/// left out.
std::vector<Subgroups> subgroupsOf(const Study& study, const std::vector<PooledModel>& models);

/// With the measures and the threshold that each model has in `models`.
std::vector<ValidationAnalysis> validationsOf(const Study& study, const std::vector<PooledModel>& models);

} // namespace ncv::inline stats
