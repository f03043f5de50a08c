#include "core/learn/run_to_study.h"

#include "core/base/codes.h"
#include "core/base/diagnostic.h"
#include "core/base/keywords.h"
#include "core/base/limits.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/learn/data/data_notes.h"
#include "core/learn/scoring.h"
#include "core/study/cell.h"
#include "core/study/metrics/metric.h"
#include "core/study/param_set.h"
#include "core/study/run_record.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <utility>

namespace ncv {
namespace {

/// Six digits tell any two candidates of a sensible grid apart.
std::string penaltyText(double value) {
    return fmt::format("{:.6g}", value);
}

double checked(double score) {
    if (!(std::abs(score) <= limits::score)) {
        throw Refusal("overflow", "The data's values are so large that a score overflows.",
                      {"Divide the columns by a power of ten."});
    }
    return score;
}

class StudyWriter {
public:
    StudyWriter(const EncodedData& data, const Recipe& recipe, const RunResults& results)
        : data_(data), recipe_(recipe), results_(results) {}

    Model model(std::size_t index, const std::vector<RowSet>& folds, const RunOptions& options) const {
        const Learner learner = recipe_.learners[index];
        const std::string penalty = learner == Learner::Logistic ? "C" : "alpha";
        Fitting fitting{.learner = std::string(keyword(learner)), .parameter = isTuned(learner) ? penalty : ""};
        const auto params = [&](const SearchResult& result) {
            return ParamSet(isTuned(learner) ? cat(penalty, "=", penaltyText(recipe_.grid[result.chosen])) : "");
        };
        Model model{.name = fitting.learner,
                    .candidates = isTuned(learner) ? static_cast<int>(recipe_.grid.size()) : 0,
                    .series = {Series{}}};
        std::vector<double> nonNested(recipe_.grid.size());
        for (std::size_t fold = 0; fold < folds.size(); ++fold) {
            const SearchResult& result = results_[fold][index];
            model.folds.push_back({options.repeats > 1 ? cat(fold / options.outerFolds + 1) : "",
                                   cat(fold % options.outerFolds + 1), static_cast<double>(folds[fold].size())});
            model.series[0].rows.push_back(
                {checked(result.trainScore),
                 isTuned(learner) ? Cell(checked(result.innerScores[result.chosen])) : Cell(),
                 checked(result.testScores[result.chosen]), params(result)});
            if (isTuned(learner)) {
                std::ranges::for_each(result.innerScores, checked);
                fitting.innerScores.push_back(result.innerScores);
                std::ranges::transform(nonNested, result.testScores, nonNested.begin(), std::plus());
            }
        }
        if (isTuned(learner)) {
            model.series[0].nonNested =
                checked(nonNested[bestIndex(nonNested, recipe_.direction)] / static_cast<double>(folds.size()));
        }
        const SearchResult& onAllRows = results_.back()[index];
        fitting.finalModel = {params(onAllRows), checked(onAllRows.intercept), {}};
        for (std::size_t column = 0; learner != Learner::Baseline && column < data_.predictors.size(); ++column) {
            fitting.finalModel.coefficients.push_back(
                {data_.predictors[column], checked(onAllRows.coefficients[column]) + 0.0});
        }
        model.fitting = std::move(fitting);
        return model;
    }

    void addNotes(std::size_t index, std::vector<Diagnostic>& notes) const {
        const Learner learner = recipe_.learners[index];
        const auto [least, most] = std::ranges::minmax(recipe_.grid);
        const auto folds = std::span(results_).first(results_.size() - 1);
        for (const double edge : isTuned(learner) && least < most ? std::vector{least, most} : std::vector<double>()) {
            const auto isOnEdge = [&](const std::vector<SearchResult>& fold) {
                return recipe_.grid[fold[index].chosen] == edge;
            };
            std::vector<std::string> who;
            if (const auto count = std::ranges::count_if(folds, isOnEdge); count > 0) {
                who.push_back(cat(count, " of ", counted(folds.size(), "fold")));
            }
            if (isOnEdge(results_.back())) {
                who.emplace_back("the final model");
            }
            if (!who.empty()) {
                notes.push_back(Diagnostic::note(
                    codes::gridEdge, cat(keyword(learner), ": ", listInWords(who), " chose the grid’s ",
                                         edge == least ? "smallest" : "largest", " value, ", penaltyText(edge),
                                         ". A better one may lie beyond it, unless the tuning curve is flat there.")));
            }
        }
        std::size_t unconverged = 0;
        std::ranges::for_each(results_, [&](const auto& fold) { unconverged += fold[index].unconverged; });
        if (unconverged > 0) {
            notes.push_back(Diagnostic::note("not_converged",
                                             cat(keyword(learner), ": the solver did not converge in ",
                                                 counted(unconverged, "fit"), ", whose scores are approximate."),
                                             {"Leave the weakest penalties out of the grid."}));
        }
    }

private:
    const EncodedData& data_;
    const Recipe& recipe_;
    const RunResults& results_;
};

RunRecord recordOf(const DataFile& file, const EncodedData& data, const Recipe& recipe, const RunOptions& options) {
    RunRecord run{.dataFile = std::filesystem::path(file.name()).filename().string(),
                  .sheet = file.sheet(),
                  .target = options.encoding.target,
                  .group = options.encoding.group,
                  .ignored = options.encoding.ignored,
                  .positiveClass = data.classes.empty() ? "" : data.classes.back(),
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
    study.run->notes = dataNotes(file, options.encoding, data, folds);
    const StudyWriter writer(data, recipe, results);
    for (std::size_t index = 0; index < recipe.learners.size(); ++index) {
        study.models.push_back(writer.model(index, folds, options));
        writer.addNotes(index, study.run->notes);
    }
    return study;
}

} // namespace ncv
