#pragma once

#include "core/base/place.h"
#include "core/stats/folds/summary.h"
#include "core/stats/predictions/pooled.h"
#include "core/study/fold_labels.h"
#include "core/study/study.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace ncv::inline stats {

/// Something in the study that must be put right before figures can rest on it. It has no words yet, since a pasted
/// table may have a million; the report makes a Diagnostic of the one that is asked about.
struct Fault {
    enum class Kind { InvalidCell, InvalidNonNested, RepeatedLabel, MixedSigns };
    Kind kind = Kind::InvalidCell;
    StudyCell cell;
    bool operator==(const Fault&) const = default;
};

/// The predictions from which a model's estimate comes.
struct RowBasis {
    RowInputs inputs;
    Measure measure = Measure::Accuracy;
    bool operator==(const RowBasis&) const = default;
};

/// Repeats that are seeds on the same folds.
struct Seeds {
    std::vector<std::size_t> splitOfRow;
    std::optional<double> sd; ///< Among the seeds' means.
    bool operator==(const Seeds&) const = default;
};

/// One model on one metric.
struct ModelAnalysis {
    std::size_t model = 0; ///< Index in the study.
    std::string name;      ///< For readers, without the data set. Scripts get modelName().
    Shape shape;
    std::optional<double> testTrainRatio;
    std::size_t repeatsOfRows = 1;
    std::vector<FoldValues> folds;
    bool negated = false; ///< The scores were a negated loss and have been turned back.
    Summary summary;
    std::optional<RowBasis> rows;
    std::optional<Seeds> seeds;
    bool isBaseline = false;
    std::vector<Fault> faults; ///< The faults in the model's scores.
    bool operator==(const ModelAnalysis&) const = default;
};

/// What a model's analysis takes from beyond its own scores.
struct ModelContext {
    SummaryOptions options; ///< With what the models of a metric share: its direction, its kind and the confidence.
    Shape shape;
    const PooledModel* pooled = nullptr; ///< Null without predictions.
    bool hasSameSplits = false;
};

ModelAnalysis analyseModel(const Study& study, SeriesId id, const ModelContext& context);

/// Whether the model's repeats could be seeds on the same folds. A run's never are, and rows need no such allowance.
bool mayHaveSeeds(const Study& study, const ModelAnalysis& model);

/// Invalid sizes, and labels that are given twice.
std::vector<Fault> faultsInFolds(const Study& study, std::size_t model);

} // namespace ncv::inline stats
