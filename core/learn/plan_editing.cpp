#include "core/learn/plan_editing.h"

#include "core/base/text.h"
#include "core/learn/data/column_names.h"
#include "core/learn/data/column_uses.h"
#include "core/learn/data/data_notes.h"
#include "core/learn/learners/learner.h"
#include "core/learn/recipe.h"

#include <algorithm>
#include <array>
#include <utility>

namespace ncv::inline learn {
namespace {

/// The roles that only one column can have.
constexpr auto singleRoles =
    std::to_array<std::pair<ColumnRole, std::string ColumnRoles::*>>({{ColumnRole::Outcome, &ColumnRoles::target},
                                                                      {ColumnRole::Event, &ColumnRoles::event},
                                                                      {ColumnRole::Group, &ColumnRoles::group},
                                                                      {ColumnRole::Time, &ColumnRoles::time},
                                                                      {ColumnRole::Identifier, &ColumnRoles::id}});

bool isScoreOf(const PlannedModel& model, const std::string& column) {
    return model.isScore() && model.predictors.front() == column;
}

/// The learner's own name, or its title with a number.
std::string freeNameFor(const Plan& plan, const std::string& learner) {
    std::string name = learner;
    for (int number = 2; plan.modelNamed(name) != nullptr; ++number) {
        name = cat(learnerTitle(learner), " ", number);
    }
    return name;
}

/// A model that is left without any of its own predictors goes, since an empty list would mean all.
template <typename IsGone>
void dropFromModels(Plan& plan, IsGone isGone) {
    std::erase_if(plan.models, [&](const PlannedModel& model) {
        return !model.predictors.empty() && std::ranges::all_of(model.predictors, isGone);
    });
    for (PlannedModel& model : plan.models) {
        std::erase_if(model.predictors, isGone);
    }
}

} // namespace

ColumnRole roleOf(const Plan& plan, const DataFile& file, std::size_t column) {
    const DataColumn& own = file.columns()[column];
    for (const auto& [role, name] : singleRoles) {
        if (plan.roles.*name == own.name) {
            return role;
        }
    }
    if (std::ranges::any_of(plan.models, [&](const PlannedModel& model) { return isScoreOf(model, own.name); })) {
        return ColumnRole::Score;
    }
    const bool isUnfit = whyUnsuitable(own) && !contains(plan.roles.kept, own.name);
    return isUnfit || contains(plan.roles.ignored, own.name) ? ColumnRole::LeftOut : ColumnRole::Predictor;
}

void setRole(Plan& plan, const DataFile& file, std::size_t column, ColumnRole role) {
    const std::string& name = file.columns()[column].name;
    ColumnRoles& roles = plan.roles;
    if (roleOf(plan, file, column) == role || name == roles.target) {
        return;
    }

    const bool wasEvent = name == roles.event;
    // Another outcome is seldom known when this one is predicted. One that was only a guess goes back to predicting.
    if (role == ColumnRole::Outcome && !roles.target.empty() &&
        (namesEvent(roles.target) || roles.target != file.columns()[likelyTarget(file)].name)) {
        roles.ignored.push_back(roles.target);
    }
    for (const auto& [single, member] : singleRoles) {
        roles.*member = single == role ? name : roles.*member == name ? "" : roles.*member;
    }
    std::erase(roles.ignored, name);
    std::erase(roles.kept, name);
    if (role == ColumnRole::Predictor) {
        std::erase_if(plan.models, [&](const PlannedModel& model) { return isScoreOf(model, name); });
    } else {
        dropFromModels(plan, [&](const std::string& own) { return own == name; });
    }

    if (role == ColumnRole::LeftOut) {
        roles.ignored.push_back(name);
    } else if (role == ColumnRole::Predictor && whyUnsuitable(file.columns()[column])) {
        roles.kept.push_back(name);
    } else if (role == ColumnRole::Score) {
        plan.models.push_back({name, std::string(existingScore), {name}});
    } else if (role == ColumnRole::Time) {
        plan.repeats.reset();
    }
    plan.stratifiesGroups = plan.stratifiesGroups && !roles.group.empty();
    if (role == ColumnRole::Outcome || role == ColumnRole::Event || wasEvent) {
        roles.event = role == ColumnRole::Outcome && !file.columns()[column].isNumeric ? "" : roles.event;
        roles.positiveClass.reset();
        setProblem(plan, file, std::nullopt);
    }
}

void setProblem(Plan& plan, const DataFile& file, std::optional<ProblemType> stated) {
    if (stated && stated != ProblemType::Survival) {
        plan.roles.event.clear();
    }
    const DataColumn& target = file.columns()[file.columnNamed(plan.roles.target)];
    const ProblemType usual = problemFor({.roles = plan.roles}, target);
    const ProblemType problem = stated.value_or(usual);
    plan.task = problem == usual ? std::nullopt : stated;

    const bool hasTwoClasses = problem == ProblemType::Classification && target.distinct == 2;
    const auto isUnfit = [&](RunMetric metric) {
        return problemOf(metric) != problem || (needsTwoClasses(metric) && !hasTwoClasses);
    };
    for (std::optional<RunMetric>* metric : {&plan.metric, &plan.tunedMetric}) {
        *metric = *metric && isUnfit(**metric) ? std::nullopt : *metric;
    }
    std::erase_if(plan.furtherMetrics, isUnfit);
    plan.threshold = hasTwoClasses ? plan.threshold : std::nullopt;
    plan.roles.positiveClass = problem == ProblemType::Regression ? std::nullopt : plan.roles.positiveClass;
    plan.balancesClasses = plan.balancesClasses && problem == ProblemType::Classification;
    plan.stratifiesGroups = plan.stratifiesGroups && problem != ProblemType::Regression;
    for (std::size_t model = 0; model < plan.models.size(); ++model) {
        if (const Learner* learner = learnerNamed(plan.models[model].learner);
            learner != nullptr && !learner->suits(problem)) {
            setLearner(plan, model, usualLearner(problem));
        }
    }
}

void setLearner(Plan& plan, std::size_t model, const std::string& learner) {
    PlannedModel& own = plan.models[model];
    if (own.learner == learner) {
        return;
    }
    const std::string stem = cat(learnerTitle(own.learner), " ");
    if (own.name == own.learner || (own.name.starts_with(stem) && isDigits(own.name.substr(stem.size())))) {
        own.name = freeNameFor(plan, learner);
    }
    own.learner = learner;
    own.grids.clear();
}

void addPlannedModel(Plan& plan, const std::string& learner) {
    plan.models.push_back({freeNameFor(plan, learner), learner});
}

Plan fittedToTable(Plan plan, const DataFile& file) {
    const auto isGone = [&](const std::string& name) { return !contains(name, '*') && !file.findColumn(name); };
    ColumnRoles& roles = plan.roles;
    if (roles.target.empty() || isGone(roles.target)) {
        Plan fresh{.table = plan.table, .reading = plan.reading, .measuresImportance = true};
        fresh.roles.target = file.columns()[likelyTarget(file)].name;
        return fresh;
    }

    // A missing group, time or event is left to be refused by name, since the figures would change without a word.
    roles.id = isGone(roles.id) ? "" : roles.id;
    for (std::vector<std::string>* list : {&roles.ignored, &roles.kept, &roles.subgroups}) {
        std::erase_if(*list, isGone);
    }
    std::erase_if(plan.meanings.types, [&](const auto& entry) { return isGone(entry.first); });
    std::erase_if(plan.meanings.missingCodes, [&](const auto& entry) { return isGone(entry.first); });
    std::erase_if(plan.meanings.merges, [&](const auto& entry) { return isGone(entry.first); });
    dropFromModels(plan, isGone);
    return plan;
}

} // namespace ncv::inline learn
