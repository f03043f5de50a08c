#pragma once

#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/study/param_set.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ncv {

// What a run on a data table leaves in a study, beside the scores.

struct Coefficient {
    std::string column;
    double value = 0;
    bool operator==(const Coefficient&) const = default;
};

/// The model tuned again on all rows, in the data's own units.
struct FinalModel {
    ParamSet params;
    double intercept = 0;
    std::vector<Coefficient> coefficients;
    bool operator==(const FinalModel&) const = default;
};

/// How the program itself fitted a model.
struct Fitting {
    std::string learner;                          ///< "ridge"; it stays when the model is renamed.
    std::string parameter;                        ///< "alpha" or "C"; empty if nothing was tuned.
    std::vector<std::vector<double>> innerScores; ///< By outer fold, then by value of the run's grid.
    FinalModel finalModel;
    bool edited = false; ///< The user has since changed its folds or scores.

    bool isBaseline() const { return learner == "baseline"; }
    bool operator==(const Fitting&) const = default;
};

/// What is needed to repeat a run.
struct RunRecord {
    std::string dataFile;
    std::string sheet;
    std::string target;
    std::string group;
    std::vector<std::string> ignored;
    std::string positiveClass; ///< Empty for regression.
    std::string metric;
    std::size_t rows = 0;
    std::size_t droppedRows = 0;
    std::size_t predictors = 0; ///< After text columns were made one predictor for each value.
    std::size_t outerFolds = 0;
    std::size_t innerFolds = 0;
    std::size_t repeats = 0;
    std::uint32_t seed = 0;
    std::uint32_t innerSeed = 0;
    std::string gridText;
    std::vector<double> grid;
    std::vector<Diagnostic> notes;
    std::optional<DecimalMark> statedMark;
    std::optional<std::size_t> positiveRows;
    std::optional<std::string> statedEncoding;
    bool hasCategories = false;          ///< Some predictors come from text columns.
    std::optional<double> baselineScore; ///< The mean outer score of a model that uses no predictor.

    bool operator==(const RunRecord&) const = default;
};

} // namespace ncv
