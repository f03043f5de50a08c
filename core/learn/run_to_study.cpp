#include "core/learn/run_to_study.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/learn/data/case_table.h"
#include "core/learn/final_predictions.h"
#include "core/learn/learners/built_in.h"
#include "core/learn/search.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

namespace ncv::inline learn {
namespace {

/// The mean outer score of predicting the training rows' mean or class shares. Absent if that is no finite number.
std::optional<double> baselineScoreOf(const PreparedRun& run) {
    double sum = 0;
    for (std::size_t fold = 0; fold < run.splits.outerSplits(); ++fold) {
        const RowSet& heldOut = run.splits.heldOut(fold);
        sum += Truth(run.data, heldOut)
                   .scoreOf(run.recipe.metric(), baselineOutputs(run.data, run.splits.training(fold), heldOut.size()));
    }
    const double mean = sum / static_cast<double>(run.splits.outerSplits());
    return std::abs(mean) <= limits::score ? std::optional(mean) : std::nullopt;
}

/// In each outer fold, the model whose inner search did best. Absent with one model, or without inner folds.
std::optional<ModelChoice> choiceAmongModels(const PreparedRun& run, const std::vector<Model>& models) {
    if (models.size() < 2 || !run.splits.options().hasInnerFolds) {
        return std::nullopt;
    }
    const auto winnerOf = [&](std::size_t search) -> const Model& {
        const std::vector<double> scores =
            transformed(models, [&](const Model& model) { return model.fitting->bestInner.at(search); });
        return models[bestIndex(scores, run.recipe.direction)];
    };

    ModelChoice choice{.onAllRows = winnerOf(run.splits.outerSplits()).name};
    std::ranges::transform(models, std::back_inserter(choice.models), &Model::name);
    for (std::size_t fold = 0; fold < run.splits.outerSplits(); ++fold) {
        const Model& winner = winnerOf(fold);
        choice.folds.push_back({winner.folds[fold].repeat, winner.folds[fold].label, run.splits.heldOut(fold).size(),
                                winner.name, winner.fitting->bestInner[fold],
                                winner.series.front().rows[fold].outer.number().value_or(0)});
    }
    return choice;
}

/// What was done to the cells of the columns that the run used.
std::vector<std::string> preparationOf(const PreparedRun& run) {
    std::vector<std::string> sentences;
    if (run.plan.reading.isTransposed) {
        sentences.emplace_back("The table had a column for each case, and was transposed.");
    }
    if (const std::size_t strays = run.file.table().strayCells; strays > 0) {
        sentences.push_back(
            cat(counted(strays, "cell"), " beside the table ", strays == 1 ? "was" : "were", " left out."));
    }

    std::vector<std::size_t> columns = run.uses.needed();
    std::ranges::sort(columns);
    std::vector<std::string> respelled;
    for (const std::size_t index : columns) {
        const DataColumn& column = run.file.columns()[index];
        append(sentences, column.treatments);
        if (!column.respelled.empty()) {
            respelled.push_back(inQuotes(column.name));
        }
    }
    if (!respelled.empty()) {
        sentences.push_back(cat("In ", listInWords(respelled), ", different spellings of a value were read as one."));
    }
    return sentences;
}

RunRecord recordOf(const PreparedRun& run) {
    const EncodedData& data = run.data;
    RunRecord record{.plan = run.plan,
                     .sheet = run.file.sheet(),
                     .tableColumns = run.file.columns().size(),
                     .preparation = preparationOf(run),
                     .codings = data.codings,
                     .cases = caseLinesOf(data, run.plan.roles.target),
                     .outcome = data.outcome,
                     .rows = data.rows(),
                     .droppedRows = data.droppedRows,
                     .totalRows = run.file.totalRows(),
                     .predictors = data.predictors.size(),
                     .hasCategories = contains(data.codings, ColumnType::Category, &ColumnCoding::type),
                     .imputedNumbers = data.missingNumbers,
                     .missingCategories = data.missingCategories,
                     .copiesKeptTogether = data.copiesAreGroups() ? data.copiedRows() : 0,
                     .metric = std::string(keyword(run.recipe.metric())),
                     .repeats = run.recipe.repeats,
                     .stratifiesGroups = run.uses.group && run.splits.options().grouping == GroupedFolds::Stratified,
                     .baselineScore = baselineScoreOf(run),
                     .notes = notesOfRun(run)};
    for (const std::size_t column : run.uses.unsuitable) {
        record.unsuitable.push_back(run.file.columns()[column].name);
    }
    if (data.outcome.labels.size() == 2) {
        record.positiveRows = classSizes(data, allRows(data)).back();
    }
    return record;
}

/// Splits in time have less to train on than K-fold, so their ratio is not 1 / (K - 1).
double testTrainRatioOf(const SplitPlan& splits) {
    double test = 0;
    double training = 0;
    for (std::size_t fold = 0; fold < splits.outerSplits(); ++fold) {
        test += static_cast<double>(splits.heldOut(fold).size());
        training += static_cast<double>(splits.training(fold).size());
    }
    return test / training;
}

} // namespace

Study studyOfRun(const PreparedRun& run, std::vector<Model> models) {
    Study study{.settings = {.problem = run.data.outcome.problem}, .models = std::move(models)};
    study.run = recordOf(run);
    if (run.recipe.tunes()) {
        study.settings.innerFolds = static_cast<int>(run.plan.innerFolds);
    }
    if (run.data.isInOrderOfTime()) {
        study.settings.testTrainRatio = testTrainRatioOf(run.splits);
    }
    for (const RunMetric metric : run.recipe.metrics) {
        study.metrics.emplace_back(std::string(keyword(metric)));
    }
    study.run->modelChoice = choiceAmongModels(run, study.models);

    for (const Validation& validation : run.validations) {
        for (Model& model : study.models) {
            Predictions predictions = finalPredictions(model, *study.run, &run, validation.table, validation.fileRows);
            predictions.rows = validation.rows;
            model.validations.emplace_back(std::move(predictions));
        }
        append(study.run->notes, validation.table.notes());
    }
    return study;
}

} // namespace ncv::inline learn
