#include "core/base/codes.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/learn/recipe.h"

#include <array>
#include <map>
#include <string>
#include <utility>

// What can be told of a plan without its data.

namespace ncv::inline learn {
namespace {

Diagnostic conflict(std::string sentence, std::string advice) {
    return Diagnostic::refusal("conflicting_options", std::move(sentence), {std::move(advice)});
}

/// For each problem, the first part of the plan that implies it.
std::map<ProblemType, std::string> impliedProblems(const Plan& plan) {
    std::map<ProblemType, std::string> problems;
    if (plan.task) {
        problems.emplace(*plan.task, "the task");
    }
    if (!plan.roles.event.empty()) {
        problems.emplace(ProblemType::Survival, "the event column");
    }
    for (const PlannedModel& model : plan.models) {
        if (const Learner* learner = learnerNamed(model.learner); learner != nullptr && learner->problems.size() == 1) {
            problems.emplace(learner->problems.front(), model.learner);
        }
    }
    std::vector<RunMetric> metrics = plan.furtherMetrics;
    if (plan.metric) {
        metrics.insert(metrics.begin(), *plan.metric);
    }
    appendIfAny(metrics, plan.tunedMetric);
    for (const RunMetric metric : metrics) {
        problems.emplace(problemOf(metric), keyword(metric));
    }
    if (plan.balancesClasses || plan.threshold || (plan.stratifiesGroups && plan.roles.event.empty())) {
        problems.emplace(ProblemType::Classification, plan.balancesClasses ? "weighting classes"
                                                      : plan.threshold     ? "a threshold"
                                                                           : "stratifying");
    }
    return problems;
}

std::optional<Diagnostic> conflictInProblem(const Plan& plan) {
    const std::map<ProblemType, std::string> problems = impliedProblems(plan);
    if (problems.size() > 1) {
        constexpr std::array<std::string_view, 3> outcomes{"classes", "regression", "times to an event"};
        const auto& [second, ofSecond] = *problems.begin();
        const auto& [first, ofFirst] = *problems.rbegin();
        return conflict(cat(capitalised(keyword(first)), " and ", keyword(second), " cannot be mixed."),
                        cat(capitalised(ofFirst), " is for ", outcomes.at(static_cast<std::size_t>(first)), ", and ",
                            ofSecond, " for ", outcomes.at(static_cast<std::size_t>(second)), "."));
    }
    if (problems.contains(ProblemType::Survival) && plan.roles.event.empty()) {
        return conflict("Times to an event need a column that says whether the event happened.",
                        "Name it as the event.");
    }
    return std::nullopt;
}

/// Whether the common grid has a value that the model cannot take.
std::optional<Diagnostic> faultInCommonGrid(const Plan& plan, const PlannedModel& model, const Learner& learner) {
    for (const Hyperparameter& parameter : learner.parameters({})) {
        if (plan.grid && parameter.isPenalty && !model.grids.contains(parameter.name)) {
            if (const auto values = parseGrid(*plan.grid, parameter, model.learner); !values) {
                return values.error();
            }
        }
    }
    return std::nullopt;
}

std::optional<Diagnostic> conflictInModels(const Plan& plan) {
    for (const std::optional<std::string>& grid : {plan.grid, plan.selection}) {
        if (const auto values = grid ? parseGrid(*grid) : std::vector<double>(); !values) {
            return values.error();
        }
    }
    if (plan.models.size() > limits::models) {
        return Diagnostic::pastLimit("There are", limits::models, "models", "Keep fewer.");
    }
    for (const PlannedModel& model : plan.models) {
        const auto isNamedAlike = [&](const PlannedModel& other) {
            return other.name == model.name || titleOf(other) == titleOf(model);
        };
        if (model.name.empty() || std::ranges::count_if(plan.models, isNamedAlike) > 1) {
            return conflict(model.name.empty() ? "A model has no name."
                                               : cat("A model is named twice: ", inQuotes(model.name), "."),
                            "Give each a name of its own.");
        }
        const Learner* learner = learnerNamed(model.learner);
        if (learner == nullptr && !model.isScore()) {
            return Diagnostic::refusal(codes::unknownName, cat("There is no learner ", inQuotes(model.learner), "."));
        }
        if (auto fault = learner != nullptr ? faultInCommonGrid(plan, model, *learner) : std::nullopt) {
            return fault;
        }
    }
    return std::nullopt;
}

std::optional<Diagnostic> conflictInSplits(const Plan& plan) {
    if (plan.outerFolds < 2 || plan.innerFolds < 2) {
        return conflict("A run needs at least 2 outer and 2 inner folds.", "Change the folds.");
    }
    if (!plan.roles.time.empty() && (plan.repeats > 1 || !plan.roles.group.empty() || plan.stratifiesGroups)) {
        const std::string_view other = plan.repeats > 1 ? "repeats" : "groups";
        return conflict(cat("Splits in order of time cannot be combined with ", other, "."),
                        cat("Leave out the column of time, or the ", other, "."));
    }
    if (plan.stratifiesGroups && plan.roles.group.empty()) {
        return conflict("Without groups, folds are always stratified by class.",
                        "Name a column of groups, or leave stratifying out.");
    }
    return std::nullopt;
}

} // namespace

std::optional<Diagnostic> conflictIn(const Plan& plan) {
    for (const auto check : {conflictInProblem, conflictInModels, conflictInSplits}) {
        if (std::optional<Diagnostic> found = check(plan)) {
            return found;
        }
    }
    return std::nullopt;
}

ProblemType problemFor(const Plan& plan, const DataColumn& target) {
    if (const auto implied = impliedProblems(plan); !implied.empty()) {
        return implied.begin()->first;
    }
    return !target.isNumeric || target.distinct == 2 ? ProblemType::Classification : ProblemType::Regression;
}

Plan withUsualModel(Plan plan, ProblemType problem) {
    if (std::ranges::all_of(plan.models, &PlannedModel::isScore)) {
        plan.models.insert(plan.models.begin(), {usualLearner(problem), usualLearner(problem)});
    }
    return plan;
}

} // namespace ncv::inline learn
