#pragma once

#include "core/learn/data/encoded_data.h"
#include "core/learn/importance.h"
#include "core/learn/recipe.h"
#include "core/learn/scoring.h"
#include "core/learn/splits/row_set.h"
#include "core/learn/splits/splits.h"
#include "core/study/metrics/metric.h"
#include "core/study/plan/run_record.h"

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace ncv::inline learn {

/// How one candidate did.
struct CandidateScore {
    double reported = 0;
    double tuned = 0; ///< In the metric that the model's search optimises.

    CandidateScore operator+(const CandidateScore& other) const {
        return {reported + other.reported, tuned + other.tuned};
    }
};

/// What one model did on one training set.
struct SearchResult {
    std::vector<CandidateScore> innerScores;     ///< Each candidate's mean. Empty without inner folds.
    std::size_t chosen = 0;                      ///< The best candidate's index.
    std::vector<double> trainScores;             ///< Of the chosen candidate, for each of the recipe's metrics.
    std::vector<double> testScores;              ///< Of the chosen candidate, for each of the recipe's metrics.
    std::vector<CandidateScore> testScoreOfEach; ///< The test score of every candidate, for the non-nested score.
    Outputs testOutputs;
    std::vector<LinearTerms> terms; ///< For each output, in the data's own units. Empty unless the model is linear.
    std::vector<std::string> selected;
    std::optional<double> cut; ///< The output above which a row is positive, if that was tuned.
    std::vector<Reliance> reliance;
    CumulativeHazard baseline;   ///< For times.
    std::size_t unconverged = 0; ///< The number of fits whose solver did not converge.
};

/// What a search is for, which settles how much of its result is filled in.
enum class SearchPurpose { OuterFold, OuterFoldWithPredictions, FinalModel, Permutation };

struct SearchTask {
    Partition inner; ///< Of the training rows. With a single block there is no inner loop.
    RowSet test;
    SearchPurpose purpose = SearchPurpose::OuterFold;
};

/// Tunes each model on the training rows, refits it, and scores it on the test rows. Calls `onFit` after each fit, from
/// any thread.
std::vector<SearchResult> search(const EncodedData& data, const Recipe& recipe, SearchTask task,
                                 const std::function<void()>& onFit);

/// What a fitted model gives for rows that have these predictors, row after row, with none missing.
using Predict = std::function<Outputs(const std::vector<double>& values)>;

/// Fits that candidate on all rows. The model holds only while `use` runs, which is told the names of its predictors.
void withFinalFit(const EncodedData& data, const Recipe& recipe, const ModelRecipe& model, std::size_t candidate,
                  const std::function<void(const std::vector<std::string>&, const Predict&)>& use);

/// How often search() calls `onFit`. `innerSplits` is 0 without an inner loop.
std::size_t fitsInSearch(const Recipe& recipe, std::size_t innerSplits, SearchPurpose purpose);

/// The index of the best score, the first if several tie. 0 if there are none.
std::size_t bestIndex(const std::vector<double>& scores, Direction direction);

/// The candidate that the model's search chooses by these scores.
std::size_t bestCandidate(const std::vector<CandidateScore>& scores, const ModelRecipe& model);

} // namespace ncv::inline learn
