#include "app/run_checks.h"

#include "app/overrides.h"
#include "core/base/codes.h"
#include "core/base/text.h"
#include "core/study/predictions/survival.h"

#include <algorithm>
#include <string>
#include <vector>

namespace ncv::app {
namespace {

bool hasRisks(const PreparedRun& run) {
    const auto givesProbabilities = [](const ModelRecipe& model) { return model.learner->givesProbabilities; };
    return run.data.outcome.classes() == 2 && std::ranges::any_of(run.recipe.models, givesProbabilities);
}

std::vector<std::string> possibleCharts(const PreparedRun& run, const Output& output) {
    std::vector<std::string> names{"folds", "gaps"};
    const auto addIf = [&](bool isPossible, const std::vector<std::string>& more) {
        for (const std::string& name : more) {
            if (isPossible && !contains(names, name)) {
                names.push_back(name);
            }
        }
    };
    const bool hasRows = !output.leavesOutPredictions;
    addIf(run.recipe.models.size() > 1, {"ranking", "means", "differences", "all-folds"});
    addIf(hasRows && run.data.outcome.isNumbers(), {"observed", "residuals"});
    addIf(hasRows && run.data.outcome.classes() == 2, {"roc", "precision-recall"});
    addIf(hasRows && hasRisks(run), {"calibration", "decision"});
    addIf(hasRows && run.data.outcome.isTimes(), {"survival", "calibration"});
    addIf(run.plan.measuresImportance, {"importance"});
    addIf(!run.uses.subgroups.empty(), {"subgroups", "validation-subgroups"});
    for (const std::string& name : run.validations.empty() ? std::vector<std::string>() : names) {
        addIf(isOneOf(name, "roc|calibration|observed|residuals|survival|precision-recall"), {"validation-" + name});
    }
    addIf(run.recipe.tunes(), {"non-nested", "tuning"});
    for (const ModelRecipe& model : run.recipe.models) {
        for (const TunedParameter& parameter : model.parameters) {
            addIf(true, {cat("param:", parameter.name)});
        }
    }
    return names;
}

bool canHaveTable(TableKind table, const PreparedRun& run, const Output& output) {
    if (table == TableKind::Comparison) {
        return run.recipe.models.size() > 1;
    }
    if ((table == TableKind::Importance && !run.plan.measuresImportance) ||
        (table == TableKind::Subgroups && run.uses.subgroups.empty()) ||
        (table == TableKind::Validation && run.validations.empty())) {
        return false;
    }
    const bool isOfRows = table == TableKind::Predictions || table == TableKind::Pooled ||
                          table == TableKind::Validation || table == TableKind::Subgroups;
    return isOfRows ? !output.leavesOutPredictions : !isAcrossDataSets(table);
}

} // namespace

void checkAgainstRun(const RunCommand& command, const PreparedRun& run) {
    Study models;
    for (const ModelRecipe& model : run.recipe.models) {
        models.models.push_back({.name = model.name});
    }
    applyPresentation(models, command.overrides);

    const ui::ExportRequest& request = command.output.request;
    if (request.chartModel) {
        requireModels(models, *request.chartModel, "--chart-model");
    }
    if (command.overrides.threshold && !hasRisks(run)) {
        refuseThreshold();
    }
    if (const std::optional<double> horizon = command.overrides.horizon) {
        if (!run.data.outcome.isTimes()) {
            throw Refusal("conflicting_options", "--horizon needs times to an event.",
                          {"Name the event column, or leave it out."});
        }
        if (const auto fault = faultInHorizon(*horizon, run.data.y)) {
            throw Refusal(*fault);
        }
    }
    if (request.table && !canHaveTable(*request.table, run, command.output)) {
        throw Refusal(codes::unknownName, cat("This run will have no table ", inQuotes(keyword(*request.table)), "."),
                      {"Choose another, such as overview."});
    }
    const std::vector<std::string> charts = possibleCharts(run, command.output);
    if (request.chart && !contains(charts, *request.chart)) {
        throw Refusal(codes::unknownName, cat("This run will have no chart ", inQuotes(*request.chart), "."),
                      {cat("Choose among ", listInWords(charts, charts.size()), ".")});
    }
}

} // namespace ncv::app
