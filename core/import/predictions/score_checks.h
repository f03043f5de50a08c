#pragma once

#include "core/base/diagnostic.h"
#include "core/import/predictions/prediction_cases.h"
#include "core/study/predictions/predictions.h"

#include <vector>

namespace ncv::inline import {

// Whether a column of scores for two classes means what it was taken to mean.

struct ScoreDoubts {
    std::vector<Diagnostic> notes;
    std::vector<Diagnostic> questions;
};

/// Refuses scores that are neither probabilities nor decision values, and so have no known cut.
void requireKnownCut(const Predictions& predictions, const ModelCases& cases);

/// Sets the scores against the labels that the same table predicts, if it has any. Where those show that the scores
/// speak for the other class, the scores are turned round. False if there are no such labels.
bool reconcileWithLabels(Predictions& predictions, const ModelCases& cases, bool hasOwnThreshold, ScoreDoubts& doubts);

/// Makes the scores of one of two classes those of the other.
void turnRound(Predictions& predictions);

} // namespace ncv::inline import
