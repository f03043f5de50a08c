#include "core/learn/run_to_study.h"

#include "core/base/codes.h"
#include "core/base/diagnostic.h"
#include "core/base/keywords.h"
#include "core/base/limits.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/learn/data/data_notes.h"
#include "core/learn/run_predictions.h"
#include "core/learn/scoring.h"
#include "core/study/metrics/metric.h"
#include "core/study/param_set.h"
#include "core/study/run_record.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace ncv {
namespace {

/// Six digits tell any two candidates of a sensible grid apart.
std::string penaltyText(double value) {
    return fmt::format("{:.6g}", value);
}

/// Returns the value, unless it is NaN or too large for a study.
double checkedValue(double value) {
    const bool isWithinLimit = std::abs(value) <= limits::score;
    if (!isWithinLimit) {
        throw Refusal("overflow", "The data's values are so large that a score overflows.",
                      {"Divide the columns by a power of ten."});
    }
    return value;
}

/// Turns the search results of one learner into a model of the study, and into notes.
class LearnerResults {
public:
    /// `index` is the learner's place in the recipe.
    LearnerResults(const RunInputs& inputs, const RunResults& results, std::size_t index)
        : inputs_(inputs),
          grid_(inputs.recipe.grid),
          learner_(inputs.recipe.learners[index]),
          results_(results),
          index_(index) {}

    Model model() const {
        Model model{.name = std::string(keyword(learner_)), .candidates = 0};
        Series series;
        for (std::size_t fold = 0; fold < foldCount(); ++fold) {
            model.folds.push_back(foldAt(fold));
            series.rows.push_back(scoresOf(inFold(fold)));
        }

        if (isTuned(learner_)) {
            model.candidates = static_cast<int>(grid_.size());
            series.nonNested = checkedValue(nonNestedScore());
        }
        model.series.push_back(std::move(series));
        model.fitting = fitting();
        return model;
    }

    void addNotes(std::vector<Diagnostic>& notes) const {
        const auto [smallest, largest] = std::ranges::minmax(grid_);
        if (isTuned(learner_) && smallest < largest) {
            noteOnGridEdge(notes, smallest, "smallest");
            noteOnGridEdge(notes, largest, "largest");
        }
        noteOnConvergence(notes);
    }

private:
    std::size_t foldCount() const { return inputs_.outerFolds.size(); }
    const SearchResult& inFold(std::size_t fold) const { return results_[fold][index_]; }
    const SearchResult& onAllRows() const { return results_.back()[index_]; }
    double chosenPenalty(const SearchResult& result) const { return grid_[result.chosen]; }

    /// Empty if nothing is tuned.
    std::string penaltyName() const {
        if (!isTuned(learner_)) {
            return "";
        }
        return learner_ == Learner::Logistic ? "C" : "alpha";
    }

    ParamSet paramsOf(const SearchResult& result) const {
        if (!isTuned(learner_)) {
            return {};
        }
        return ParamSet(cat(penaltyName(), "=", penaltyText(chosenPenalty(result))));
    }

    /// `index` counts the folds of all repeats.
    Fold foldAt(std::size_t index) const {
        const RunOptions& options = inputs_.options;
        Fold fold{.label = cat(index % options.outerFolds + 1),
                  .size = static_cast<double>(inputs_.outerFolds[index].size())};
        if (options.repeats > 1) {
            fold.repeat = cat(index / options.outerFolds + 1);
        }
        return fold;
    }

    Scores scoresOf(const SearchResult& result) const {
        Scores scores{.train = checkedValue(result.trainScore),
                      .outer = checkedValue(result.testScores[result.chosen]),
                      .params = paramsOf(result)};
        if (isTuned(learner_)) {
            scores.inner = checkedValue(result.innerScores[result.chosen]);
        }
        return scores;
    }

    /// What plain cross-validation would report: the best of the candidates' mean scores over the outer folds.
    double nonNestedScore() const {
        std::vector<double> sums(grid_.size());
        for (std::size_t fold = 0; fold < foldCount(); ++fold) {
            for (std::size_t candidate = 0; candidate < sums.size(); ++candidate) {
                sums[candidate] += inFold(fold).testScores[candidate];
            }
        }
        return sums[bestIndex(sums, inputs_.recipe.direction)] / static_cast<double>(foldCount());
    }

    Fitting fitting() const {
        Fitting fitting{
            .learner = std::string(keyword(learner_)), .parameter = penaltyName(), .finalModel = finalModel()};
        if (isTuned(learner_)) {
            for (std::size_t fold = 0; fold < foldCount(); ++fold) {
                const std::vector<double>& tuningCurve = inFold(fold).innerScores;
                std::ranges::for_each(tuningCurve, checkedValue);
                fitting.innerScores.push_back(tuningCurve);
            }
        }
        return fitting;
    }

    FinalModel finalModel() const {
        const SearchResult& result = onAllRows();
        FinalModel model{.params = paramsOf(result), .intercept = checkedValue(result.intercept)};
        if (learner_ == Learner::Baseline) {
            return model;
        }

        const std::vector<std::string>& predictors = inputs_.data.predictors;
        for (std::size_t column = 0; column < predictors.size(); ++column) {
            const double value = checkedValue(result.coefficients[column]) + 0.0; // Adding zero turns -0 into 0.
            model.coefficients.push_back({predictors[column], value});
        }
        return model;
    }

    void noteOnGridEdge(std::vector<Diagnostic>& notes, double edge, std::string_view edgeName) const {
        std::size_t foldsOnEdge = 0;
        for (std::size_t fold = 0; fold < foldCount(); ++fold) {
            if (chosenPenalty(inFold(fold)) == edge) {
                ++foldsOnEdge;
            }
        }

        std::vector<std::string> choosers;
        if (foldsOnEdge > 0) {
            choosers.push_back(cat(foldsOnEdge, " of ", counted(foldCount(), "fold")));
        }
        if (chosenPenalty(onAllRows()) == edge) {
            choosers.emplace_back("the final model");
        }
        if (choosers.empty()) {
            return;
        }

        notes.push_back(Diagnostic::note(
            codes::gridEdge,
            cat(keyword(learner_), ": ", listInWords(choosers), " chose the grid’s ", edgeName, " value, ",
                penaltyText(edge), ". A better one may lie beyond it, unless the tuning curve is flat there.")));
    }

    void noteOnConvergence(std::vector<Diagnostic>& notes) const {
        std::size_t unconverged = onAllRows().unconverged;
        for (std::size_t fold = 0; fold < foldCount(); ++fold) {
            unconverged += inFold(fold).unconverged;
        }
        if (unconverged == 0) {
            return;
        }

        notes.push_back(Diagnostic::note("not_converged",
                                         cat(keyword(learner_), ": the solver did not converge in ",
                                             counted(unconverged, "fit"), ", whose scores are approximate."),
                                         {"Leave the weakest penalties out of the grid."}));
    }

    const RunInputs& inputs_;
    const std::vector<double>& grid_;
    Learner learner_;
    const RunResults& results_;
    std::size_t index_;
};

/// The mean outer score of predicting the training rows' mean or class shares. Absent if that is no finite number.
std::optional<double> baselineScoreOf(const RunInputs& inputs) {
    const std::vector<double>& target = inputs.data.y;
    const double total = std::accumulate(target.begin(), target.end(), 0.0);
    double sumOfScores = 0;
    for (const RowSet& heldOut : inputs.outerFolds) {
        std::vector<double> truth;
        truth.reserve(heldOut.size());
        for (const auto row : heldOut) {
            truth.push_back(target[row]);
        }
        const double trainingSum = total - std::accumulate(truth.begin(), truth.end(), 0.0);
        const double trainingMean = trainingSum / static_cast<double>(target.size() - truth.size());
        const std::vector<double> predicted(truth.size(), baselinePrediction(inputs.data, trainingMean));
        sumOfScores += scoreOf(inputs.recipe.metric, truth, predicted);
    }
    const double mean = sumOfScores / static_cast<double>(inputs.outerFolds.size());
    return std::abs(mean) <= limits::score ? std::optional(mean) : std::nullopt;
}

RunRecord recordOf(const DataFile& file, const EncodedData& data, const Recipe& recipe, const RunOptions& options) {
    RunRecord run{.dataFile = std::filesystem::path(file.name()).filename().string(),
                  .sheet = file.sheet(),
                  .target = options.encoding.target,
                  .group = options.encoding.group,
                  .ignored = options.encoding.ignored,
                  .metric = std::string(keyword(recipe.metric)),
                  .rows = data.rows(),
                  .droppedRows = data.droppedRows,
                  .predictors = data.predictors.size(),
                  .outerFolds = options.outerFolds,
                  .innerFolds = options.innerFolds,
                  .repeats = options.repeats,
                  .seed = options.seed,
                  .innerSeed = recipe.innerSeed,
                  .gridText = options.grid,
                  .grid = recipe.grid,
                  .statedMark = file.stated().mark,
                  .statedEncoding = file.stated().encoding,
                  .hasCategories = data.hasCategories};
    if (!data.classes.empty()) {
        run.positiveClass = data.classes.back();
        run.positiveRows = std::ranges::count(data.y, 1.0);
    }

    return run;
}

} // namespace

Study studyOfRun(const RunInputs& inputs, const RunResults& results) {
    const auto& [file, options, data, recipe, folds] = inputs;
    Study study{.settings = {.problem = problemOf(recipe.metric), .innerFolds = static_cast<int>(options.innerFolds)},
                .metrics = {Metric(std::string(keyword(recipe.metric)))},
                .run = recordOf(file, data, recipe, options)};
    study.run->baselineScore = baselineScoreOf(inputs);
    study.run->notes = dataNotes(file, options.encoding, data, folds);

    for (std::size_t index = 0; index < recipe.learners.size(); ++index) {
        const LearnerResults learner(inputs, results, index);
        study.models.push_back(learner.model());
        learner.addNotes(study.run->notes);
    }
    addPredictions(study, inputs, results);
    return study;
}

} // namespace ncv
