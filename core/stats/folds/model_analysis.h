#pragma once

#include "core/base/place.h"
#include "core/stats/folds/summary.h"
#include "core/study/fold_labels.h"
#include "core/study/study.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace ncv {

/// Something in the study that must be put right before figures can rest on it. It has no words yet, since a pasted
/// table may have a million; the report makes a Diagnostic of the one that is asked about.
struct Fault {
    enum class Kind { InvalidCell, InvalidNonNested, RepeatedLabel, MixedSigns };
    Kind kind = Kind::InvalidCell;
    StudyCell cell;
    bool operator==(const Fault&) const = default;
};

/// One model on one metric.
struct ModelAnalysis {
    std::size_t model = 0; ///< Index in the study.
    std::string name;
    Shape shape;
    std::optional<double> testTrainRatio;
    std::size_t repeatsOfRows = 1;
    std::vector<FoldValues> folds;
    bool negated = false; ///< The scores were a negated loss and have been turned back.
    Summary summary;
    std::vector<Fault> faults; ///< Of its scores.
    bool operator==(const ModelAnalysis&) const = default;
};

/// `options` has what the models of a metric share: its direction, its kind and the confidence.
ModelAnalysis analyseModel(const Study& study, SeriesId id, Shape shape, SummaryOptions options);

/// Invalid sizes, and labels that are given twice.
std::vector<Fault> faultsInFolds(const Study& study, std::size_t model);

} // namespace ncv
