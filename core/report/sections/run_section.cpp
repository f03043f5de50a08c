#include "core/base/text.h"
#include "core/report/charts/tuning_chart.h"
#include "core/report/checks/checks.h"
#include "core/report/number_format.h"
#include "core/report/prose/run_command.h"
#include "core/report/prose/run_text.h"
#include "core/report/report.h"
#include "core/report/sections/section.h"
#include "core/report/sections/section_list.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/run_record.h"
#include "core/study/study.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace ncv {
namespace {

constexpr std::size_t mostCoefficients = 200; // More would fill many pages.
constexpr int coefficientDigits = 5;

std::string coefficientCaption(const RunRecord& run, const FinalModel& model) {
    std::string caption = "The final model, ";
    if (model.params.empty()) {
        caption += "fitted on all rows";
    } else {
        caption += cat("tuned again on all rows (", model.params.text(), ")");
    }
    caption += ", in the data’s own units";
    if (!run.positiveClass.empty()) {
        caption += cat(", for the log-odds of class ", inQuotes(run.positiveClass));
    }
    return caption + ".";
}

Table coefficientTable(const RunRecord& run, const FinalModel& model) {
    Table table{.caption = coefficientCaption(run, model),
                .columns = {{"Term", Align::Left}, {"Coefficient"}},
                .rows = {{"(intercept)", significantText(model.intercept, coefficientDigits)}},
                .title = "Coefficients"};

    std::vector<Coefficient> shown = model.coefficients;
    if (shown.size() > mostCoefficients) {
        std::erase_if(shown, [](const Coefficient& coefficient) { return coefficient.value == 0; });
        shown.resize(std::min(shown.size(), mostCoefficients));
        table.footnote = cat("Of ", counted(model.coefficients.size(), "coefficient"), ", the first ", shown.size(),
                             " that are not zero. The JSON report has all.");
    }
    for (const Coefficient& coefficient : shown) {
        table.rows.push_back({coefficient.column, significantText(coefficient.value, coefficientDigits)});
    }
    return table;
}

std::string dataCell(const RunRecord& run) {
    std::string text = run.dataFile;
    if (!run.sheet.empty()) {
        text += cat(", sheet ", run.sheet);
    }
    text += cat(": ", counted(run.rows, "row"), ", ", predictorsText(run));
    if (run.droppedRows > 0) {
        text += cat("; ", counted(run.droppedRows, "incomplete row"), " dropped");
    }
    return text;
}

std::string targetCell(const RunRecord& run) {
    if (run.positiveClass.empty()) {
        return run.target;
    }
    return cat(run.target, "; the positive class is ", positiveClassText(run));
}

std::string foldsCell(const RunRecord& run) {
    std::string text = cat(run.outerFolds, " outer × ", run.innerFolds, " inner, ", splitText(run));
    if (run.repeats > 1) {
        text += cat(", ", run.repeats, " repeats");
    }
    return text;
}

/// The data, the folds, the seeds and the grid, with the command that repeats the run.
Table runTable(const Study& study) {
    const RunRecord& run = *study.run;
    Table table{.caption = "How the run was made.",
                .columns = {{"Setting", Align::Left}, {"Value", Align::Left}},
                .title = "Record"};
    table.rows = {{"Data", dataCell(run)},
                  {"Target", targetCell(run)},
                  {"Left out", join(run.ignored, ", ")},
                  {"Folds", foldsCell(run)},
                  {"Seeds", cat(run.seed, " outer, ", run.innerSeed, " inner")},
                  {"Grid", cat(run.gridText, " (", counted(run.grid.size(), "value"), ")")},
                  {"Command", commandOfRun(study)}};
    std::erase_if(table.rows, [](const Table::Row& row) { return row[1].empty(); });
    return table;
}

/// The tuning chart and the final model. Empty for a model that the program did not fit.
Blocks fittingBlocks(const MetricView& view, const ModelAnalysis& model) {
    std::vector<Block> blocks;
    if (auto chart = tuningChart(view, model)) {
        blocks.emplace_back(std::move(*chart));
    }

    const auto& fitting = view.modelOf(model).fitting;
    if (fitting && !fitting->isBaseline() && view.study.run) {
        blocks.emplace_back(coefficientTable(*view.study.run, fitting->finalModel));
    }
    return blocks;
}

Blocks runInBrief(const ReportScope& scope) {
    return underHeading("The run", {runTable(scope.study)});
}

Blocks fittingOfAllModels(const ReportScope& scope) {
    return forEachModel(scope, "Tuning and final model", fittingBlocks);
}

Blocks runPage(const MetricView& view, const ModelAnalysis& model) {
    const RunRecord& run = *view.study.run;
    Blocks blocks{Verdict{cat("The run predicted ", inQuotes(run.target), " from ", predictorsText(run), " in ",
                              counted(run.rows, "row"), "."),
                          "Every step was fitted on the training rows of its fold alone."}};
    if (!view.modelOf(model).fitting) {
        blocks = {Verdict{cat("The scores of ", model.name, " are not from this run."),
                          "The record below says nothing about how they were made."}};
    }
    append(blocks, fittingBlocks(view, model));
    blocks.emplace_back(runTable(view.study));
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

} // namespace ncv
