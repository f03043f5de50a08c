#pragma once

#include "core/stats/comparison.h"
#include "core/stats/summary.h"
#include "core/study/metric_catalogue.h"

namespace ncv {

/// Something in the study that must be put right before figures can rest on it.
struct Problem {
    enum class Kind { InvalidCell, InvalidNonNested, RepeatedLabel, MixedSigns };

    Kind kind = Kind::InvalidCell;
    SeriesId series;
    std::size_t row = 0;
    Field field = Field::Outer;

    bool operator==(const Problem&) const = default;
};

struct ModelAnalysis {
    std::size_t model = 0; ///< Index in the study.
    std::string name;
    Shape shape;
    std::optional<double> testTrainRatio;
    std::vector<FoldValues> folds;
    bool negated = false; ///< The scores were a negated loss and have been turned back.
    Summary summary;

    bool operator==(const ModelAnalysis&) const = default;
};

struct MetricAnalysis {
    std::size_t metric = 0; ///< Index in the study.
    MetricTraits traits;
    Direction direction = Direction::Higher;
    bool directionAssumed = false;
    std::vector<ModelAnalysis> models; ///< Those that have scores on this metric.

    std::vector<std::size_t> ranking; ///< Indices into `models`, the best first.
    std::vector<Comparison> comparisons;

    /// `a` against `b`, two different indices into `models`.
    Comparison comparison(std::size_t a, std::size_t b) const;
    /// The model with that index in the study, or null if it has no scores here.
    const ModelAnalysis* find(std::size_t model) const;
};

struct Analysis {
    Confidence confidence;
    IntervalKind headline = IntervalKind::Normal;
    std::vector<MetricAnalysis> metrics; ///< One for each of the study's.
    std::vector<Problem> problems;
    std::vector<std::size_t> shiftedModels; ///< Counted from 0, and paired with models counted from 1.
};

/// A pure function of the study. A figure that a problem touches is absent, never computed without that cell.
Analysis analyse(const Study& study);

} // namespace ncv
