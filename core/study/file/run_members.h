#pragma once

#include "core/base/result.h"
#include "core/study/file/prediction_members.h"
#include "core/study/file/reading_members.h"
#include "core/study/plan/plan_options.h"

// A run's plan, what the run found, and each model's fitting.

namespace ncv::inline study {

void membersOf(auto& file, Is<PlannedTable> auto& table) {
    file.member("path", table.path);
    file.member("fingerprint", table.fingerprint);
}

void membersOf(auto& file, Is<Plan> auto& plan) {
    file.member("table", plan.table);
    Plan rest = plan;
    rest.validations.clear();
    rest.models.clear();
    file.object("options", [&](auto& options) {
        for (const PlanOption& option : planOptions()) {
            PlanOption::Values values = option.get(rest);
            options.member(unlessEmpty(option.name.c_str()), values, itemCount(1));
            if constexpr (reads<decltype(file)>) {
                const bool isTaken = values.empty() || attempt([&] { return option.set(plan, values), true; });
                options.require(isTaken, option.name.c_str(), cat("a list of ", option.shape));
            }
        }
    });
    file.member("validations", plan.validations);
    file.objects("models", plan.models, itemCount(0, limits::models), [](auto& own, auto& model) {
        own.member("name", model.name);
        own.member("learner", model.learner);
        own.member("predictors", model.predictors, itemCount(model.isScore() ? 1 : 0));
        own.objects("grids", model.grids, {}, [](auto& ofGrid, auto& grid) {
            ofGrid.member("parameter", grid.first);
            ofGrid.member("grid", grid.second);
        });
    });
}

void membersOf(auto& file, Is<ColumnCoding> auto& coding) {
    file.member("name", coding.name);
    file.member("type", coding.type);
    file.member("levels", coding.levels);
    file.member("median", coding.median);
    file.member("sd", coding.spread, {0});
}

void membersOf(auto& file, Is<CaseLine::Entry> auto& entry) {
    file.member("count", entry.count);
    file.member("quartiles", entry.quartiles);
    file.require(entry.quartiles.empty() || entry.quartiles.size() == 3, "quartiles", "a list of 3 items");
}

void membersOf(auto& file, Is<CaseLine> auto& line) {
    file.member("column", line.column);
    file.member("level", line.level);
    file.member("entries", line.entries);
    file.member("missing", line.missing);
}

void membersOf(auto& file, Is<ChosenModel> auto& fold) {
    file.member("repeat", fold.repeat);
    file.member("fold", fold.fold);
    file.member("size", fold.size, {1});
    file.member("model", fold.model);
    file.member("inner", fold.inner);
    file.member("outer", fold.outer);
}

void membersOf(auto& file, Is<ModelChoice> auto& choice) {
    file.member("models", choice.models);
    file.member("folds", choice.folds, itemCount(1, limits::rows));
    file.member("on_all_rows", choice.onAllRows);
}

void membersOf(auto& file, Is<Outcome> auto& outcome) {
    std::optional problem = file.reads ? std::nullopt : std::optional(outcome.problem);
    std::string positive = outcome.positive();
    file.member(mayLack("problem"), problem);
    file.member(mayLack("classes"), outcome.labels);
    file.member("positive_class", positive);
    if constexpr (reads<decltype(file)>) {
        if (outcome.labels.empty() && !positive.empty()) {
            outcome.labels = {"", positive}; // Format 1 names only the positive class.
        }
        outcome.problem =
            problem.value_or(outcome.labels.empty() ? ProblemType::Regression : ProblemType::Classification);
    }
    file.require(!outcome.hasLabels() || outcome.labels.size() > 1, "classes", "a list of at least two");
}

/// The part of a run's record that the JSON report has too.
void countsOf(auto& file, Is<RunRecord> auto& run) {
    file.member("sheet", run.sheet);
    file.member(mayLack("preparation"), run.preparation);
    file.member(mayLack("unsuitable"), run.unsuitable);
    membersOf(file, run.outcome);
    file.member(mayLack("positive_rows"), run.positiveRows);
    file.member("rows", run.rows);
    file.member("dropped_rows", run.droppedRows);
    file.member(mayLack("total_rows"), run.totalRows);
    file.member("predictors", run.predictors);
    file.member(mayLack("has_categories"), run.hasCategories);
    file.member(mayLack("imputed_numbers"), run.imputedNumbers);
    file.member(mayLack("missing_categories"), run.missingCategories);
    file.member(mayLack("copies_kept_together"), run.copiesKeptTogether);
    file.member("metric", run.metric);
    file.member("repeats", run.repeats);
    file.member(mayLack("stratified_groups"), run.stratifiesGroups);
    file.member(mayLack("baseline_score"), run.baselineScore);
}

/// Without the plan.
void membersOf(auto& file, Is<RunRecord> auto& run) {
    countsOf(file, run);
    file.member(mayLack("table_columns"), run.tableColumns);
    file.member(mayLack("seconds"), run.seconds);
    file.member(mayLack("codings"), run.codings);
    file.member(mayLack("cases"), run.cases);
    const auto isWhole = [&](const CaseLine& line) { return line.entries.size() == run.outcome.labels.size() + 1; };
    file.require(std::ranges::all_of(run.cases, isWhole), "cases",
                 "lines with an entry for all rows and for each class");
    file.member(unlessEmpty("best_of_models"), run.modelChoice);
    file.member("notes", run.notes);
}

void membersOf(auto& file, Is<Importance> auto& importance) {
    file.member("column", importance.column);
    file.member("drops", importance.drops, itemCount(1));
    file.member("selected", importance.selected);
    file.member(mayLack("same_sign"), importance.sameSign);
}

void membersOf(auto& file, Is<TunedParameter> auto& parameter) {
    file.member("name", parameter.name);
    file.member("grid", parameter.gridText);
    file.member("values", parameter.values, itemCount(1, limits::gridValues));
}

void membersOf(auto& file, Is<Coefficient> auto& coefficient) {
    file.member("column", coefficient.column);
    file.member("value", coefficient.value);
}

void membersOf(auto& file, Is<LinearTerms> auto& terms) {
    file.member(unlessEmpty("class"), terms.className);
    file.member("intercept", terms.intercept);
    file.member("coefficients", terms.coefficients);
}

void membersOf(auto& file, Is<FinalModel> auto& model) {
    file.member("params", model.params);
    file.member(mayLack("selected"), model.selected);
    file.member(mayLack("output"), model.output);
    file.member(mayLack("candidate"), model.candidate);
    file.member(mayLack("threshold"), model.threshold);
    file.member(mayLack("baseline"), model.baseline);
    if constexpr (reads<decltype(file)>) {
        model.terms.resize(file.has("intercept") ? 1 : 0);
    }
    if (model.terms.size() == 1) {
        membersOf(file, model.terms.front());
    } else {
        file.member(mayLack("by_class"), model.terms);
    }
}

void membersOf(auto& file, Is<Fitting> auto& fitting) {
    file.member("learner", fitting.learner);
    file.member(mayLack("description"), fitting.description);
    file.member(mayLack("fingerprint"), fitting.fingerprint);
    file.member(mayLack("columns"), fitting.columns);
    file.member(mayLack("best_inner"), fitting.bestInner);
    file.member(mayLack("thresholds"), fitting.thresholds);
    file.member(mayLack("importance"), fitting.importance);
    file.member(mayLack("notes"), fitting.notes);
    file.member(mayLack("parameters"), fitting.parameters);
    file.member(mayLack("tuned_metric"), fitting.tunedMetric);
    file.member("edited", fitting.edited);
    file.member("inner_scores", fitting.innerScores);
    if constexpr (reads<decltype(file)>) {
        // Format 1 has the grid elsewhere.
        file.require(!file.has("parameters") || fitting.scoresEachCandidate(), "inner_scores",
                     "lists with a score for each candidate");
    }
    if (file.has("permutations", fitting.permutation)) {
        file.member("permutations", fitting.permutation->permutations);
        file.member("as_good", fitting.permutation->asGood, indexBelow(fitting.permutation->permutations + 1));
    }
    membersOf(file, fitting.finalModel);
}

} // namespace ncv::inline study
