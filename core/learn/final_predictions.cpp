#include "core/learn/final_predictions.h"

#include "core/base/cancellation.h"
#include "core/base/limits.h"
#include "core/base/ranges.h"
#include "core/learn/model_results.h"
#include "core/learn/search.h"

#include <algorithm>
#include <cmath>

namespace ncv::inline learn {
namespace {

/// A piece of the table at a time, so that a million rows are never all encoded.
Outputs predictInPieces(const NewRows& table, std::span<const std::uint32_t> rows,
                        const std::vector<std::string>& predictors, const Predict& predict) {
    constexpr std::size_t valuesInPiece = 200'000;
    const std::size_t rowsInPiece = valuesInPiece / predictors.size() + 1;
    Outputs all;
    for (std::size_t first = 0; first < rows.size(); first += rowsInPiece) {
        refuseIfCancelled();
        const Outputs piece =
            predict(table.valuesOf(rows.subspan(first, std::min(rowsInPiece, rows.size() - first)), predictors));
        all.width = piece.width;
        append(all.values, piece.values);
    }
    return all;
}

Outputs linearOutputs(const std::vector<LinearTerms>& terms, const NewRows& table,
                      std::span<const std::uint32_t> rows) {
    const std::vector<std::string> predictors = transformed(terms.front().coefficients, &Coefficient::column);
    const auto outputsOf = [&](const std::vector<double>& values, std::size_t count) {
        Outputs outputs{terms.size()};
        for (std::size_t row = 0; row < count; ++row) {
            for (const LinearTerms& own : terms) {
                double& sum = outputs.values.emplace_back(own.intercept);
                for (std::size_t index = 0; index < std::min(predictors.size(), own.coefficients.size()); ++index) {
                    sum += own.coefficients[index].value * values[row * predictors.size() + index];
                }
            }
        }
        return outputs;
    };
    if (predictors.empty()) {
        return outputsOf({}, rows.size());
    }
    return predictInPieces(table, rows, predictors, [&](const std::vector<double>& values) {
        return outputsOf(values, values.size() / predictors.size());
    });
}

Outputs refittedOutputs(const Model& model, const PreparedRun& run, const NewRows& table,
                        std::span<const std::uint32_t> rows) {
    const std::optional<std::size_t> index = indexOf(run.recipe.models, model.name, &ModelRecipe::name);
    if (!index || model.fitting->finalModel.candidate >= run.recipe.models[*index].candidates()) {
        throw Refusal("damaged_input",
                      cat("The study’s plan does not have ", inQuotes(model.name), " as it was fitted."),
                      {"Run the plan again."});
    }
    const ModelGroup group(run, {*index});
    Outputs outputs;
    withFinalFit(group.data(), group.recipe(), group.recipe().models.front(), model.fitting->finalModel.candidate,
                 [&](const std::vector<std::string>& predictors, const Predict& predict) {
                     outputs = predictInPieces(table, rows, predictors, predict);
                 });
    return outputs;
}

} // namespace

OutputKind outputKindOf(const Outcome& outcome, const Learner& learner) {
    if (outcome.isNumbers()) {
        return OutputKind::Values;
    }
    if (learner.onlyRanks) {
        return OutputKind::Ranks;
    }
    if (outcome.isTimes() && learner.name != existingScore) {
        return OutputKind::LogHazards;
    }
    if (learner.givesProbabilities) {
        return OutputKind::Probabilities;
    }
    return outcome.classes() == 2 ? OutputKind::DecisionValues : OutputKind::Labels;
}

std::vector<double> valuesAs(OutputKind kind, const Outputs& outputs, const Outcome& outcome) {
    if (kind == OutputKind::Labels) {
        return {};
    }
    return kind == OutputKind::Probabilities && outcome.isClasses() ? outputs.probabilities() : outputs.values;
}

bool needsOnlyStudy(const Fitting& fitting) {
    return fitting.isScore() || !fitting.finalModel.terms.empty();
}

Predictions finalPredictions(const Model& model, const RunRecord& record, const PreparedRun* run, const NewRows& table,
                             std::span<const std::uint32_t> fileRows) {
    const Fitting& fitting = *model.fitting;
    const FinalModel& own = fitting.finalModel;
    Predictions predictions{.output = own.output};
    if (fitting.isScore()) {
        predictions.values = table.valuesOf(fileRows, fitting.columns);
        if (own.output == OutputKind::Probabilities &&
            std::ranges::any_of(predictions.values, [](double risk) { return risk < 0 || risk > 1; })) {
            throw Refusal("invalid_cell",
                          cat(inQuotes(fitting.columns.front()),
                              " is a risk in the run’s own table, but here it lies outside 0 and 1."),
                          {"Give it on the same scale."}, {table.file().name()});
        }
        if (record.roles().reverses(fitting.columns.front())) {
            std::ranges::transform(predictions.values, predictions.values.begin(),
                                   [&](double score) { return reversedScore(score, own.output); });
        }
    } else {
        const Outputs outputs = needsOnlyStudy(fitting) ? linearOutputs(own.terms, table, fileRows)
                                                        : refittedOutputs(model, *run, table, fileRows);
        predictions.values = valuesAs(own.output, outputs, record.outcome);
        for (std::size_t row = 0; own.output == OutputKind::Labels && row < outputs.rows(); ++row) {
            predictions.labels.push_back(static_cast<std::uint32_t>(outputs.predictedClass(row)));
        }
    }

    if (!std::ranges::all_of(predictions.values, [](double value) { return std::abs(value) <= limits::score; })) {
        throw Refusal("overflow", "A value is so large that its prediction overflows.", {"Look for a wrong value."},
                      {table.file().name()});
    }
    for (std::size_t row = 0; own.threshold && row < predictions.values.size(); ++row) {
        predictions.labels.push_back(predictions.values[row] > *own.threshold ? 1 : 0);
    }
    if (own.output == OutputKind::LogHazards) {
        predictions.baselines = {own.baseline};
    }
    return predictions;
}

} // namespace ncv::inline learn
