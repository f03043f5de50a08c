#include "core/base/text.h"
#include "core/report/charts/tuning_charts.h"
#include "core/report/checks/checks.h"
#include "core/report/prose/run_command.h"
#include "core/report/prose/run_text.h"
#include "core/report/report.h"
#include "core/report/review/cases.h"
#include "core/report/review/final_model.h"
#include "core/report/sections/section.h"
#include "core/report/sections/section_list.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/plan/run_record.h"
#include "core/study/study.h"

#include <cstddef>
#include <string>
#include <vector>

namespace ncv::inline report {
namespace {

constexpr std::size_t mostNamed = 200;
constexpr std::size_t mostClassesNamed = 12;

std::string dataCell(const RunRecord& run) {
    std::string text = run.plan.table.name();
    if (!run.sheet.empty()) {
        text += cat(", sheet ", run.sheet);
    }
    text += cat(": ", counted(run.rows, "row"), ", ", predictorsText(run));
    if (run.droppedRows > 0) {
        text += cat("; ", counted(run.droppedRows, "incomplete row"), " dropped");
    }
    if (run.imputedNumbers > 0) {
        text += cat("; ", counted(run.imputedNumbers, "missing number"), " imputed within each fit");
    }
    return text;
}

std::string leftOutCell(const RunRecord& run) {
    std::vector<std::string> columns = run.roles().ignored;
    append(columns, run.unsuitable);
    return join(columns, ", ");
}

std::string targetCell(const RunRecord& run) {
    if (run.outcome.isTimes()) {
        return cat(run.roles().target, ", the time to ", eventText(run));
    }
    if (run.outcome.labels.size() > 2) {
        return cat(run.roles().target, "; the classes are ", listInWords(run.outcome.labels, mostClassesNamed));
    }
    if (run.outcome.positive().empty()) {
        return run.roles().target;
    }
    return cat(run.roles().target, "; the positive class is ", positiveClassText(run));
}

std::string seedsCell(const Study& study) {
    const RunRecord& run = *study.run;
    if (!run.roles().time.empty()) {
        return "";
    }
    return usesInnerFolds(study) ? cat(run.plan.seed, " outer, ", run.innerSeed(), " inner") : cat(run.plan.seed);
}

std::string foldsCell(const Study& study) {
    const RunRecord& run = *study.run;
    const std::string inner = usesInnerFolds(study) ? cat(" outer × ", run.plan.innerFolds, " inner") : "";
    std::string text = cat(run.plan.outerFolds, inner, ", ", splitText(run));
    if (run.repeats > 1) {
        text += cat(", ", run.repeats, " repeats");
    }
    return text;
}

/// The data, the folds, the seeds and the grid, with the command that repeats the run.
Table runTable(const Study& study, double alpha) {
    const RunRecord& run = *study.run;
    Table table{.caption = "How the run was made.",
                .columns = {{"Setting", Align::Left}, {"Value", Align::Left}},
                .title = "Record"};
    table.rows = {{"Data", dataCell(run)},
                  {"Target", targetCell(run)},
                  {"Left out", leftOutCell(run)},
                  {"Folds", foldsCell(study)},
                  {"Seeds", seedsCell(study)}};
    for (std::size_t index = 0; index < study.models.size(); ++index) {
        const Model& model = study.models[index];
        const std::string title = modelTitle(study, index);
        const bool hasTest = model.fitting && model.fitting->permutation && !model.fitting->edited;
        if (model.fitting && !model.fitting->parameters.empty()) {
            table.rows.push_back({cat("Grid of ", title), cat(gridsText(*model.fitting), ", chosen by ",
                                                              inSentence(metricLabel(model.fitting->tunedMetric)))});
        }
        table.rows.push_back(
            {cat("Permutations of ", title), hasTest ? permutationText(*model.fitting->permutation, alpha) : ""});
    }
    table.rows.push_back({"Command", commandOfRun(study)});
    table.endsInCommand = true;
    std::erase_if(table.rows, [](const Table::Row& row) { return row[1].empty(); });
    return table;
}

/// The tuning chart and the final model. Empty for a model that the program did not fit.
Blocks fittingBlocks(const MetricView& view, const ModelAnalysis& model) {
    std::vector<Block> blocks;
    appendIfAny(blocks, tuningChart(view, model));

    const auto& fitting = view.modelOf(model).fitting;
    if (!fitting || fitting->isBaseline() || fitting->isScore() || !view.study.run ||
        metricKey(view.study.run->metric) != metricKey(view.definition().name)) {
        return blocks;
    }
    const FinalModel& finalModel = fitting->finalModel;
    if (!finalModel.terms.empty()) {
        blocks.emplace_back(finalModelTable(view.study, model.model));
    } else if (!finalModel.selected.empty()) {
        blocks.emplace_back(Paragraph{cat("Tuned again on all rows, the final model selected ",
                                          listInWords(finalModel.selected, mostNamed), ".")});
    }
    return blocks;
}

/// The best linear model's coefficients, if they are few. The appendix has them for each model instead.
Blocks finalModelInBrief(const ReportScope& scope) {
    constexpr std::size_t mostTerms = 20;
    const std::optional<std::size_t> model = modelWithEquation(scope.study, scope.firstView().analysis);
    if (!model || scope.study.presentation.hasAppendix) {
        return {};
    }
    const std::vector<LinearTerms>& terms = scope.study.models[*model].fitting->finalModel.terms;
    const bool isShort = terms.size() * terms.front().coefficients.size() <= mostTerms;
    return isShort ? underHeading(cat("The final model of ", modelTitle(scope.study, *model)),
                                  {finalModelTable(scope.study, *model)})
                   : Blocks();
}

Blocks runInBrief(const ReportScope& scope) {
    Blocks blocks = finalModelInBrief(scope);
    if (!scope.isCrowded) {
        append(blocks, underHeading("The run", {runTable(scope.study, scope.firstView().alpha())}));
    }
    return blocks;
}

Blocks fittingOfAllModels(const ReportScope& scope) {
    return forEachModel(scope, "Tuning and final model", fittingBlocks);
}

Blocks runPage(const MetricView& view, const ModelAnalysis& model) {
    const RunRecord& run = *view.study.run;
    Blocks blocks{Verdict{cat("The run predicted ", inQuotes(run.roles().target), " from ", predictorsText(run), " in ",
                              counted(run.rows, "row"), "."),
                          "Every step was fitted on the training rows of its fold alone."}};
    if (!view.modelOf(model).fitting) {
        blocks = {Verdict{cat("The scores of ", model.name, " are not from this run."),
                          "The record below says nothing about how they were made."}};
    }
    append(blocks, without<Chart>(fittingBlocks(view, model))); // The Tuning page has the curve.
    if (run.cases.size() > 1) {
        blocks.emplace_back(casesTable(run, mostNamed));
    }
    blocks.emplace_back(runTable(view.study, view.alpha()));
    return blocks;
}

bool hasRun(const Study& study) {
    return study.run.has_value();
}

} // namespace

Section runSection() {
    return {.key = "run",
            .title = "The run",
            .appliesTo = hasRun,
            .body = runInBrief,
            .appendix = fittingOfAllModels,
            .page = SectionPage{.title = "Run", .blocks = runPage, .checks = runChecks}};
}

} // namespace ncv::inline report
