#pragma once

#include "core/base/result.h"
#include "core/study/study.h"

#include <optional>
#include <string>
#include <vector>

namespace ncv::inline study {

// The fold scores that follow from predictions, and the changes to a study that must keep them in step.

/// Whether the model's scores follow from its rows, and so cannot be typed over. A run scores its folds itself.
bool followsFromRows(const Model& model);

/// Whether a run made all the study's models. The study is then changed only through its plan.
bool isOfRun(const Study& study);

/// Whether the model's folds and scores can be typed over: they neither follow from rows, nor are a run's.
bool isEditable(const Model& model);

/// Whether the model has predictions, and its fold scores are still theirs.
bool hasOwnRows(const Model& model);

bool hasPredictions(const Study& study);

/// False if all that the study has is predictions without folds, or a mean for each data set. Each model then has one
/// fold.
bool hasFoldScores(const Study& study);

/// A study of these models, each of which has a name and predictions, with a metric for all that their folds can give.
Study studyOfPredictions(std::vector<Model> models);

void setThreshold(Study& study, std::optional<double> threshold);

/// Refuses a study without times to an event, and a horizon past all of them.
Result<Study> withHorizon(Study study, double horizon);

/// Refuses a name that is not one of two classes.
Result<Study> withPositiveClass(Study study, const std::string& name);

/// Whether the study has predictions, and all are of fixed models on new rows.
bool isExternalValidation(const Study& study);

/// Refuses to call predictions external that name folds or repeats.
Result<Study> withHeldOut(Study study, HeldOut heldOut);

/// The fold scores stay.
void dropPredictions(Study& study);

} // namespace ncv::inline study
