#include "core/learn/predict.h"

#include "core/base/text.h"
#include "core/learn/final_predictions.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace ncv::inline learn {
namespace {

PreparedRun runOfPlan(Plan plan, const RunSetting& setting) {
    plan.validations.clear();
    DataFile file = orRefuse(DataFile::open(orRefuse(setting.load(plan.table)), plan.reading, setting.threads));
    if (const std::optional<Diagnostic> change = changeIn(plan.table, file)) {
        throw Refusal(change->code, cat(change->sentence, " This model must be fitted again from it to predict."),
                      {"Restore the table, or run the plan again."});
    }
    return orRefuse(prepareRun(orRefuse(examinePlan(std::move(file), plan)), setting));
}

/// A row with none of the needed values, such as one of units or a remark, is no case.
RowList rowsWithValues(const DataFile& file, const std::vector<ColumnCoding>& codings, std::vector<Diagnostic>& notes) {
    const std::vector<std::size_t> columns =
        transformed(codings, [&](const ColumnCoding& coding) { return file.columnNamed(coding.name); });
    RowList rows;
    for (std::uint32_t row = 0; row < file.table().rows(); ++row) {
        const auto isMissing = [&](std::size_t column) { return std::isnan(file.table().at(row, column)); };
        if (columns.empty() || !std::ranges::all_of(columns, isMissing)) {
            rows.push_back(row);
        }
    }
    if (rows.empty()) {
        throw Refusal("no_rows", "No row has a value that the models need.", {"Fill in their columns."}, {file.name()});
    }
    if (const std::size_t empty = file.table().rows() - rows.size(); empty > 0) {
        notes.push_back(Diagnostic::note(
            {"rows_dropped", "Some rows got no prediction"},
            cat("No prediction was made for ", counted(empty, "row"), " without any value that the models need.")));
    }
    return rows;
}

/// A linear model needs only the columns that have a coefficient, so a sparse one spares the user the rest.
void addNeededColumns(Model& model, const RunRecord& run, std::set<std::string>& needed) {
    std::vector<LinearTerms>& terms = model.fitting->finalModel.terms;
    if (terms.empty()) {
        needed.insert(model.fitting->columns.begin(), model.fitting->columns.end());
        return;
    }

    std::set<std::string> used;
    for (const LinearTerms& own : terms) {
        for (const Coefficient& term : own.coefficients) {
            if (term.value != 0) {
                used.insert(term.column);
            }
        }
    }
    for (LinearTerms& own : terms) {
        std::erase_if(own.coefficients, [&](const Coefficient& term) { return !used.contains(term.column); });
    }
    for (const ColumnCoding& coding : run.codings) {
        if (std::ranges::any_of(predictorsOf(coding),
                                [&](const std::string& predictor) { return used.contains(predictor); })) {
            needed.insert(coding.name);
        }
    }
}

} // namespace

std::optional<Diagnostic> changeIn(const PlannedTable& table, const DataFile& file) {
    if (table.fingerprint.empty() || table.fingerprint == file.fingerprint()) {
        return std::nullopt;
    }
    return Diagnostic::question("table_changed", cat(table.name(), " has changed since the study was run on it."),
                                {.choices = {{.setting = Setting::Accept, .label = "Use it as it is now"}}});
}

Result<NewPredictions> predictRows(const Study& study, std::span<const std::size_t> models, Source table,
                                   double horizon, const RunSetting& setting) {
    const std::string name = table.name;
    return attempt([&] {
        if (!study.run || study.run->codings.empty() || models.empty()) {
            throw Refusal("no_final_model",
                          study.run && !models.empty()
                              ? "An earlier version made this study, and did not keep all that predicting needs."
                              : "The study holds no model that could predict.",
                          {study.run ? "Run its plan again." : "Only a run on a data table gives one."});
        }
        const RunRecord& record = *study.run;
        NewPredictions result;
        std::set<std::string> needed;
        for (const std::size_t index : models) {
            addNeededColumns(result.models.emplace_back(
                                 Model{.name = study.models[index].name, .fitting = study.models[index].fitting}),
                             record, needed);
        }
        const std::vector<ColumnCoding> codings =
            filtered(record.codings, [&](const ColumnCoding& coding) { return needed.contains(coding.name); });
        const Result<NewRows> read = attemptOn(
            name, [&] { return NewRows(openOtherTable(std::move(table), record.plan), record.plan, codings); });
        if (!read) {
            // The plan is settled by now, so only the table or its names can be mended.
            Diagnostic refusal = read.error();
            std::erase_if(refusal.remedy.choices, [](const Choice& choice) {
                return choice.setting == Setting::PlanOption && choice.option != "match";
            });
            throw Refusal(refusal);
        }
        const NewRows& rows = *read;
        result.notes = rows.notes();

        const RowList all = rowsWithValues(rows.file(), codings, result.notes);
        PredictedRows labels{.task = record.outcome.task(),
                             .classes = record.outcome.labels,
                             .fold = RowList(all.size()),
                             .horizon = horizon};
        if (!record.roles().id.empty() || all.size() < rows.file().table().rows()) {
            labelRows(labels, rows.file(), {.id = record.roles().id}, all);
        }
        const Shared shared(std::move(labels));

        const bool needsTable =
            !std::ranges::all_of(result.models, [](const Model& model) { return needsOnlyStudy(*model.fitting); });
        const std::optional<PreparedRun> run =
            needsTable ? std::optional(runOfPlan(record.plan, setting)) : std::nullopt;
        for (Model& model : result.models) {
            Predictions predictions = finalPredictions(model, record, run ? &*run : nullptr, rows, all);
            predictions.rows = shared;
            model.predictions = Shared(std::move(predictions));
        }
        return result;
    });
}

} // namespace ncv::inline learn
