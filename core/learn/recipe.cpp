#include "core/learn/recipe.h"

#include "core/base/codes.h"
#include "core/base/keywords.h"
#include "core/base/limits.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/learn/learners/built_in.h"

#include <array>
#include <cmath>
#include <string>
#include <utility>

namespace ncv::inline learn {
namespace {

double nearestPowerOfTen(double value) {
    return value > 0 && std::isfinite(value) ? std::pow(10.0, std::clamp(std::round(std::log10(value)), -30.0, 30.0))
                                             : 1;
}

[[noreturn]] void refuseRecipe(std::string sentence, std::string advice) {
    throw Refusal("conflicting_options", std::move(sentence), {std::move(advice)});
}

void checkParameterNames(const PlannedModel& model, const std::vector<Hyperparameter>& parameters) {
    const std::vector<std::string> names = transformed(parameters, &Hyperparameter::name);
    for (const auto& [parameter, grid] : model.grids) {
        if (!contains(names, parameter)) {
            refuseRecipe(cat(model.learner, " has no parameter ", inQuotes(parameter), " here."),
                         names.empty() ? "It tunes nothing." : cat("It has ", listInWords(names, names.size()), "."));
        }
    }
}

/// The user's own for this parameter, else the common one, else its default. Absent if it stays as the library has it.
std::optional<std::string> gridTextOf(const Plan& plan, const PlannedModel& model, const Hyperparameter& parameter) {
    if (const auto own = model.grids.find(parameter.name); own != model.grids.end()) {
        return own->second;
    }
    if (parameter.isPenalty && plan.grid) {
        return plan.grid;
    }
    return parameter.isOptional ? std::nullopt : std::optional(parameter.usual.text());
}

/// A score is a risk if all of it lies within 0 and 1, and it is more than a yes or a no.
const Learner& learnerOfScore(const DataFile& file, std::size_t column, const Outcome& outcome,
                              const ColumnRoles& roles) {
    const DataColumn& own = file.columns()[column];
    if (!own.isNumeric || outcome.classes() > 2) {
        refuseRecipe(cat(inQuotes(own.name), own.isNumeric ? " is one score, but the target has more than two classes."
                                                           : " holds text, so it is not a score."),
                     "Make it a predictor instead.");
    }
    bool isRisk = own.distinct > 2;
    for (std::size_t row = 0; row < file.table().rows(); ++row) {
        isRisk = isRisk && !(file.table().at(row, column) < 0) && !(file.table().at(row, column) > 1);
    }
    if (outcome.isNumbers() && roles.reverses(own.name)) {
        refuseRecipe(cat(inQuotes(own.name), " predicts a quantity, so it cannot be reversed."), "Leave it as it is.");
    }
    return existingScoreLearner(isRisk || outcome.isNumbers(), roles.reverses(own.name));
}

ModelRecipe modelRecipeFor(const Plan& plan, const PlannedModel& planned, const Learner& learner, DataScale scale,
                           const std::vector<double>& selectedCounts) {
    if (!learner.suits(scale.problem)) {
        refuseRecipe(cat(titleOf(planned), " is not available for ", keyword(scale.problem), "."),
                     "Choose another learner.");
    }
    scale.penaltyIsGiven =
        plan.grid || std::ranges::any_of(learner.parameters({}), [&](const Hyperparameter& parameter) {
            return parameter.isPenalty && planned.grids.contains(parameter.name);
        });
    checkParameterNames(planned, learner.parameters(scale));

    ModelRecipe model{.name = planned.name, .learner = &learner};
    for (const Hyperparameter& parameter : learner.parameters(scale)) {
        if (const auto text = gridTextOf(plan, planned, parameter)) {
            model.parameters.push_back({parameter.name, *text, orRefuse(parseGrid(*text, parameter, learner.name))});
        }
    }
    const bool selects = model.isFitted() && !selectedCounts.empty();
    if (selects) {
        model.selections = selectedCounts.size();
    }

    auto candidates = static_cast<double>(model.selections);
    for (const TunedParameter& parameter : model.parameters) {
        candidates *= static_cast<double>(parameter.values.size());
    }
    if (candidates > limits::gridValues) {
        throw Refusal(Diagnostic::pastLimit(cat("The grids of ", learner.name, " make"), limits::gridValues,
                                            "combinations", "A few dozen are enough."));
    }
    model.ownCandidates = candidatesOf(model.parameters);
    if (selects) {
        model.parameters.push_back({std::string(selectionParameter), *plan.selection, selectedCounts});
    }
    return model;
}

void checkMetric(RunMetric metric, const ModelRecipe& model, std::size_t classes) {
    if (classes > 2 && needsTwoClasses(metric)) {
        refuseRecipe(cat(keyword(metric), " needs two classes, and the target has ", classes, "."),
                     "Use accuracy, balanced_accuracy, f1_macro, mcc, roc_auc, log_loss or brier.");
    }
    if (model.learner->onlyRanks && !ranksRows(metric)) {
        refuseRecipe(cat(inQuotes(model.name), " is a score and not a risk, so it has no ", keyword(metric), "."),
                     "Report roc_auc, and ask for the others as further metrics.");
    }
    if (needsProbabilities(metric, classes) && !model.learner->givesProbabilities) {
        refuseRecipe(cat(keyword(metric), " needs probabilities, which ", model.learner->name, " does not give."),
                     classes > 2 ? "Use accuracy, balanced_accuracy or f1_macro." : "Use roc_auc or accuracy.");
    }
}

RunMetric tunedMetricOf(const ModelRecipe& model, RunMetric reported, const Plan& plan) {
    const bool hasLogLoss = model.learner->givesProbabilities && problemOf(reported) == ProblemType::Classification;
    return model.isTuned()
               ? plan.tunedMetric.value_or(ranksRows(reported) && hasLogLoss ? RunMetric::LogLoss : reported)
               : reported;
}

/// One repeat of a small table leaves much to the luck of its split.
std::size_t usualRepeats(const Plan& plan, const EncodedData& data) {
    constexpr std::size_t mostRows = 5000;
    constexpr std::size_t repeats = 5;
    const std::size_t units = data.groups.empty() ? data.rows() : data.groupNames.size();
    return data.rows() <= mostRows && !data.isInOrderOfTime() && units > plan.outerFolds ? repeats : 1;
}

std::vector<RunMetric> metricsFor(const Plan& plan, const Outcome& outcome) {
    constexpr std::array usual{RunMetric::RocAuc, RunMetric::Accuracy, RunMetric::R2, RunMetric::CIndex}; // By task.
    std::vector<RunMetric> metrics{plan.metric.value_or(usual.at(static_cast<std::size_t>(outcome.task())))};
    for (const RunMetric metric : plan.furtherMetrics) {
        appendOnce(metrics, metric);
    }
    return metrics;
}

} // namespace

std::vector<RunMetric> Recipe::searchMetrics() const {
    std::vector<RunMetric> all{metric()};
    for (const ModelRecipe& model : models) {
        appendOnce(all, model.tunedMetric);
    }
    return all;
}

DataScale scaleOf(const DataFile& file, const ColumnUses& uses, const std::vector<std::size_t>& columns,
                  ProblemType problem) {

    // Welford's running mean and squares.
    double count = 0;
    double mean = 0;
    double squares = 0;
    for (std::size_t row = 0; problem == ProblemType::Regression && row < file.table().rows(); ++row) {
        if (const double value = file.table().at(row, uses.target); !std::isnan(value)) {
            const double deviation = value - mean;
            mean += deviation / ++count;
            squares += deviation * (value - mean);
        }
    }
    return {problem, nearestPowerOfTen(static_cast<double>(countPredictors(file, columns))),
            nearestPowerOfTen(std::sqrt(squares / count))};
}

Recipe recipeFor(const Plan& plan, const DataFile& file, const ColumnUses& uses, const EncodedData& data) {
    const std::size_t classes = data.outcome.classes();
    Recipe recipe{.metrics = metricsFor(plan, data.outcome),
                  .balancesClasses = plan.balancesClasses,
                  .seed = plan.seed,
                  .repeats = plan.repeats.value_or(usualRepeats(plan, data)),
                  .measuresImportance = plan.measuresImportance,
                  .threshold = plan.threshold};
    if (plan.threshold && classes != 2) {
        refuseRecipe(cat("A threshold needs two classes, and the target has ", classes, "."), "Leave it out.");
    }
    recipe.direction = directionOf(recipe.metric());
    if (plan.selection) {
        recipe.selectedCounts = orRefuse(parseGrid(
            *plan.selection,
            {.name = "the number of predictors", .least = 1, .most = limits::dataCells, .isWhole = true}, "Selection"));
    }

    for (std::size_t index = 0; index < plan.models.size(); ++index) {
        const PlannedModel& planned = plan.models[index];
        const std::vector<std::size_t>& columns = uses.ofModels[index];
        const Learner& learner = planned.isScore() ? learnerOfScore(file, columns.front(), data.outcome, plan.roles)
                                                   : *learnerNamed(planned.learner);
        ModelRecipe& model = recipe.models.emplace_back(modelRecipeFor(
            plan, planned, learner, scaleOf(file, uses, columns, data.outcome.problem), recipe.selectedCounts));
        for (const std::size_t column : columns) {
            model.columns.push_back(
                static_cast<std::size_t>(std::ranges::lower_bound(uses.predictors, column) - uses.predictors.begin()));
        }
        model.tunedMetric = tunedMetricOf(model, recipe.metric(), plan);
        for (const RunMetric metric : std::span(recipe.metrics).first(learner.onlyRanks ? 1 : recipe.metrics.size())) {
            checkMetric(metric, model, classes);
        }
        checkMetric(model.tunedMetric, model, classes);
    }

    if (fitsFor(recipe, plan) > limits::fits) {
        throw Refusal(Diagnostic::pastLimit("The run would take", limits::fits, "fits",
                                            "Use fewer repeats, permutations, folds or values in the grids."));
    }
    if (plan.outerFolds * recipe.repeats > limits::rows) {
        throw Refusal(
            codes::pastLimit,
            cat("Outer folds × repeats can be ", withThousands(limits::rows), " at most, which is the limit."),
            {"Use fewer."});
    }
    return recipe;
}

double fitsFor(const Recipe& recipe, const Plan& plan) {
    double perFold = 0;
    for (const ModelRecipe& model : recipe.models) {
        perFold += 1 + static_cast<double>(model.isTuned() ? plan.innerFolds * model.candidates() : 0);
    }
    return perFold * static_cast<double>(plan.outerFolds * recipe.repeats) * static_cast<double>(plan.permutations + 1);
}

} // namespace ncv::inline learn
