#include "core/learn/run_predictions.h"

#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/study/predictions/predictions.h"

#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>

namespace ncv {
namespace {

/// Each repeat has the data's rows in their order, so a row's place follows from its fold and its index.
std::size_t placeOfRow(const RunInputs& inputs, std::size_t fold, std::size_t row) {
    return fold / inputs.options.outerFolds * inputs.data.rows() + row;
}

PredictedRows rowsOfRun(const RunInputs& inputs, const Model& model) {
    const EncodedData& data = inputs.data;
    PredictedRows rows{.task = data.classes.empty() ? Task::Regression : Task::Binary, .classes = data.classes};
    for (std::size_t repeat = 0; repeat < inputs.options.repeats; ++repeat) {
        rows.truth.insert(rows.truth.end(), data.y.begin(), data.y.end());
        rows.group.insert(rows.group.end(), data.groups.begin(), data.groups.end());
        for (std::size_t row = 0; row < data.rows(); ++row) {
            rows.ids.push_back(cat(row + 1));
        }
    }

    rows.fold.resize(rows.size());
    for (std::uint32_t fold = 0; fold < inputs.outerFolds.size(); ++fold) {
        rows.folds.push_back({model.folds[fold].repeat, model.folds[fold].label});
        for (const auto row : inputs.outerFolds[fold]) {
            rows.fold[placeOfRow(inputs, fold, row)] = fold;
        }
    }
    return rows;
}

} // namespace

bool keepsPredictions(const EncodedData& data, const Recipe& recipe, const RunOptions& options) {
    return data.rows() * options.repeats * recipe.learners.size() <= limits::predictions;
}

std::vector<double> predictionsOn(const EncodedData& data, const RowSet& rows, const SearchResult& refitted) {
    std::vector<double> predicted;
    predicted.reserve(rows.size());
    for (const auto row : rows) {
        const std::span<const double> predictors = data.row(row);
        predicted.push_back(std::inner_product(predictors.begin(), predictors.end(), refitted.coefficients.begin(),
                                               refitted.intercept));
    }
    return predicted;
}

void addPredictions(Study& study, const RunInputs& inputs, const RunResults& results) {
    if (!keepsPredictions(inputs.data, inputs.recipe, inputs.options)) {
        study.run->notes.push_back(
            Diagnostic::note("predictions_not_kept",
                             cat("The run kept no predictions, since its rows, repeats and models make more than ",
                                 withThousands(limits::predictions), "."),
                             {"For curves and pooled figures, run fewer repeats or models."}));
        return;
    }

    const Shared rows(rowsOfRun(inputs, study.models.front()));
    const bool classifies = rows->task == Task::Binary;
    for (std::size_t learner = 0; learner < study.models.size(); ++learner) {
        Predictions predictions{.rows = rows,
                                .output = classifies ? OutputKind::Probabilities : OutputKind::Values,
                                .values = std::vector<double>(rows->size())};
        for (std::size_t fold = 0; fold < inputs.outerFolds.size(); ++fold) {
            const std::vector<double>& predicted = results[fold][learner].testPredictions;
            for (std::size_t index = 0; index < predicted.size(); ++index) {
                const double value = classifies ? 1 / (1 + std::exp(-predicted[index])) : predicted[index];
                predictions.values[placeOfRow(inputs, fold, inputs.outerFolds[fold][index])] = value;
            }
        }
        study.models[learner].predictions = Shared(std::move(predictions));
        study.models[learner].predictionsAreOfRun = true;
    }
}

} // namespace ncv
