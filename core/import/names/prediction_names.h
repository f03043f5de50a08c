#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv::inline import {

// What the name of a column says in a table of predictions.

enum class TruthName {
    None,
    Compound, ///< "actual_relapse"
    Possible, ///< "label", "target": data tables and tables of scores have these too
    Sure      ///< "y_true", "obs"
};

TruthName truthNameOf(std::string_view name);

/// A column that holds what a model gave.
struct OutputName {
    enum class Kind { Probability, Score, Prediction };

    Kind kind = Kind::Prediction;
    std::string model; ///< The words that are left over.
};

std::optional<OutputName> outputNameOf(std::string_view name);

enum class IdName {
    None,
    Unit, ///< "patient_id": a case may have several rows
    Row   ///< "row_id", "rowIndex"
};

IdName idNameOf(std::string_view name);

bool namesGroup(std::string_view name);
bool namesDecision(std::string_view name);

/// ".pred", ".pred_yes". tidymodels names the truth beside them after the outcome, whatever that is.
bool namesTidyPrediction(std::string_view name);

/// "Fold Column", "fold_set": which of several divisions into folds, and so a repeat.
bool namesSetOfFolds(std::string_view name);

/// "mtry", ".config".
bool namesCandidate(std::string_view name);

/// The three columns of predicted times to an event: the time, whether the event happened, and a risk.
bool namesTimeColumn(std::string_view name);
bool namesEventColumn(std::string_view name);
bool namesRiskColumn(std::string_view name);
/// The time that ends a risk's name, as in "risk_by_365", and the name without it.
std::pair<std::optional<double>, std::string> splitHorizon(std::string_view name);
bool namesTimesAndRisks(const std::vector<std::string>& names);

} // namespace ncv::inline import
