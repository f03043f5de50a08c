#include "core/base/text.h"
#include "core/report/charts/tuning_chart.h"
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
#include <utility>
#include <vector>

namespace ncv {
namespace {

constexpr std::size_t mostCoefficients = 200;

Table coefficientTable(const RunRecord& run, const FinalModel& model) {
    Table table{
        .caption = cat(
            "The final model, ",
            model.params.empty() ? "fitted on all rows" : cat("tuned again on all rows (", model.params.text(), ")"),
            ", in the data’s own units",
            run.positiveClass.empty() ? "." : cat(", for the log-odds of class ", inQuotes(run.positiveClass), ".")),
        .columns = {{"Term", Align::Left}, {"Coefficient"}},
        .rows = {{"(intercept)", significantText(model.intercept, 5)}}};
    std::vector<Coefficient> shown = model.coefficients;
    if (shown.size() > mostCoefficients) {
        std::erase_if(shown, [](const Coefficient& coefficient) { return coefficient.value == 0; });
        shown.resize(std::min(shown.size(), mostCoefficients));
        table.footnote = cat("Of ", counted(model.coefficients.size(), "coefficient"), ", the first ", shown.size(),
                             " that are not zero. The JSON report has all.");
    }
    for (const Coefficient& coefficient : shown) {
        table.rows.push_back({coefficient.column, significantText(coefficient.value, 5)});
    }
    return table;
}

/// The data, the folds, the seeds and the grid, with the command that repeats the run.
Table runTable(const Study& study) {
    const RunRecord& run = *study.run;
    Table table{.caption = "How the run was made.", .columns = {{"Setting", Align::Left}, {"Value", Align::Left}}};
    table.rows = {
        {"Data", cat(run.dataFile, run.sheet.empty() ? "" : cat(", sheet ", run.sheet), ": ", counted(run.rows, "row"),
                     ", ", predictorsText(run),
                     run.droppedRows > 0 ? cat("; ", counted(run.droppedRows, "incomplete row"), " dropped") : "")},
        {"Target",
         cat(run.target, run.positiveClass.empty() ? "" : cat("; the positive class is ", positiveClassText(run)))},
        {"Left out", join(run.ignored, ", ")},
        {"Folds", cat(run.outerFolds, " outer × ", run.innerFolds, " inner, ", splitText(run),
                      run.repeats > 1 ? cat(", ", run.repeats, " repeats") : "")},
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
    if (const auto& fitting = view.modelOf(model).fitting; fitting && !fitting->isBaseline() && view.study.run) {
        blocks.emplace_back(coefficientTable(*view.study.run, fitting->finalModel));
    }
    return blocks;
}

Blocks runOfAllModels(const ReportScope& scope) {
    Blocks blocks{Heading{"The run"}, runTable(scope.study)};
    append(blocks, forEachModel(scope, fittingBlocks));
    return blocks;
}

Blocks runPage(const MetricView& view, const ModelAnalysis& model) {
    Blocks blocks{runTable(view.study)};
    append(blocks, listOfNotes(runNotes(view.study)));
    append(blocks, fittingBlocks(view, model));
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
            .closing = runOfAllModels,
            .page = SectionPage{"Run", runPage}};
}

} // namespace ncv
