#include "app/option_conflicts.h"

#include "app/overrides.h"
#include "core/base/codes.h"
#include "core/base/keywords.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/learn/recipe.h"
#include "core/learn/scoring.h"
#include "core/report/sections/section_list.h"
#include "core/study/plan/plan_options.h"
#include "core/study/predictions/survival.h"
#include "core/table/encoding.h"
#include "ui/render/render.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace ncv::app {
namespace {

using ui::Format;

[[noreturn]] void refuseUsage(std::string sentence, std::string advice = {}) {
    throw Refusal("wrong_usage", std::move(sentence), {std::move(advice)});
}

bool isDocument(Format format) {
    return format == Format::Text || format == Format::Markdown || format == Format::Latex || format == Format::Pdf ||
           format == Format::Word;
}

Format formatOf(const Output& output) {
    const std::string extension = std::filesystem::path(output.path.value_or("")).extension().string();
    if (extension.empty()) {
        return output.statedFormat.value_or(Format::Text);
    }
    const std::string fault = cat("-o: ", inQuotes(asUtf8(*output.path)), " has an unsuitable extension.");
    const std::optional<Format> implied = ui::formatOfExtension(extension.substr(1));
    if (!output.statedFormat && !implied) {
        refuseUsage(fault, "Give a known extension (.txt, .json, .csv, .md, .tex, .pdf, .docx, .svg, .png, .xlsx or "
                           ".ncv), or add --format.");
    }
    // Any format that is text may go into a .txt file.
    if (output.statedFormat && implied && output.statedFormat != implied && implied != Format::Text) {
        refuseUsage(fault, "Give an extension that agrees with --format, or leave --format out.");
    }
    return output.statedFormat ? *output.statedFormat : *implied;
}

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

void settleOutput(Output& output, const Overrides& overrides) {
    if (output.path == "-") {
        output.path.reset();
    }
    ui::ExportRequest& request = output.request;
    if (output.folder && (output.statedFormat || request.table || request.chart)) {
        refuseUsage("--out-dir writes everything, so it goes without --format, --table and --chart.");
    }
    request.format = formatOf(output);
    if (request.chart && !ui::isGraphic(request.format)) {
        refuseUsage("--chart needs an output that ends in .svg, .png or .pdf.");
    }
    const bool leavesOutSections =
        overrides.sections && *overrides.sections && (*overrides.sections)->size() < allSections().size();
    if (leavesOutSections && !isDocument(request.format) && request.format != Format::Study) {
        refuseUsage("--sections goes with text, md, tex, pdf, docx and ncv only.");
    }
    request.folder = std::filesystem::path(output.path.value_or("")).parent_path();
    if (request.format == Format::Excel) {
        request.table = request.table.value_or(TableKind::FinalModel);
        if (request.table != TableKind::FinalModel) {
            refuseUsage("An .xlsx output goes with --table final-model only.", "For any other table, write CSV.");
        }
    } else if (request.table && (request.chart || !(isDocument(request.format) || request.format == Format::Csv))) {
        refuseUsage("--table goes with text, csv, md, tex, pdf and docx only.");
    }
}

Plan withOptions(Plan plan, const RunCommand& command) {
    const Overrides& given = command.overrides;
    for (const PlanOption& option : planOptions()) {
        const auto values = command.planOptions.find(option.name);
        const Result<bool> done =
            attempt([&] { return values != command.planOptions.end() && (option.set(plan, values->second), true); });
        if (!done) {
            refuseUsage(cat("--", option.name, ": ", done.error().sentence), done.error().remedy.advice);
        }
    }
    if (given.threshold) {
        plan.threshold.reset();
    }

    if (plan.roles.target.empty()) {
        refuseUsage("--target is required.", "Name the column to predict.");
    }
    if (plan.reading.encoding && !isKnownEncoding(*plan.reading.encoding)) {
        refuseUsage(cat("--encoding: ", inQuotes(*plan.reading.encoding), " is not known."),
                    R"(Give one that "iconv --list" names, such as Windows-1250.)");
    }
    if (given.direction && given.direction != directionOf(plan.metric.value_or(RunMetric::R2))) {
        refuseUsage(cat("--direction: ", inQuotes(keyword(*given.direction)), " contradicts the metric."),
                    "Give the metric's own direction, or leave it out.");
    }
    // A grid past the limit is refused input, not wrong usage, so it is left to the run.
    if (const auto conflict = conflictIn(plan); conflict && conflict->code != codes::pastLimit) {
        throw Refusal(*conflict);
    }
    return plan;
}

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
