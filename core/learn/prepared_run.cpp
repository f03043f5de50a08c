#include "core/learn/prepared_run.h"

#include "core/base/limits.h"
#include "core/base/moments.h"
#include "core/base/ranges.h"
#include "core/learn/data/case_table.h"
#include "core/learn/data/doubts.h"
#include "core/learn/parallel.h"
#include "core/learn/run_memory.h"

#include <utility>

namespace ncv::inline learn {
namespace {

SplitPlan splitsFor(const EncodedData& data, const Recipe& recipe, const Plan& plan) {
    const bool stratifies = plan.stratifiesGroups || (data.copiesAreGroups() && data.outcome.hasLabels());
    SplitOptions splitting{.outerFolds = plan.outerFolds,
                           .innerFolds = plan.innerFolds,
                           .repeats = recipe.repeats,
                           .seed = plan.seed,
                           .innerSeed = plan.innerSeed.value_or(plan.seed),
                           .grouping = stratifies ? GroupedFolds::Stratified : GroupedFolds::AtRandom,
                           .hasInnerFolds = recipe.tunes(),
                           .metrics = recipe.searchMetrics()};
    SplitPlan splits = SplitPlan::make(data, splitting);
    if (recipe.tunes() || recipe.models.size() == 1) {
        return splits;
    }

    // Choosing among models that tune nothing takes inner folds too, but the run does not depend on it.
    splitting.hasInnerFolds = true;
    Result<SplitPlan> withInner = attempt([&] { return SplitPlan::make(data, splitting); });
    return withInner && withInner->options().grouping == splits.options().grouping ? std::move(*withInner)
                                                                                   : std::move(splits);
}

Validation validationOn(PlannedTable& table, const Plan& plan, const EncodedData& data, const TableLoader& load) {
    return orRefuse(attemptOn(table.name(), [&] {
        Validation validation{NewRows(openOtherTable(orRefuse(load(table)), plan), plan, data.codings)};
        table.fingerprint = validation.table.file().fingerprint();
        PredictedRows rows = validation.table.evaluationSet(plan, data.outcome, validation.fileRows);
        rows.horizon = data.outcome.isTimes() ? medianOf(data.y) : 0;
        validation.rows = Shared(std::move(rows));
        return validation;
    }));
}

} // namespace

bool PreparedRun::keepsPredictions() const {
    const std::size_t rows = data.rows() * recipe.repeats * recipe.models.size();
    return rows <= limits::predictions && rows * data.outcome.classes() <= limits::dataCells;
}

DataFile openOtherTable(Source source, const Plan& plan) {
    TableReading reading = plan.reading;
    reading.sheet.reset();
    reading.encoding.reset();
    return orRefuse(DataFile::open(std::move(source), reading));
}

Result<PlanInDoubt> examinePlan(DataFile file, const Plan& plan) {
    const std::string name = file.name();
    return attemptOn(name, [&] {
        if (const auto conflict = conflictIn(plan)) {
            throw Refusal(*conflict);
        }
        PlanInDoubt examined{withColumnsSpelledOut(plan, file)};
        examined.plan.table = {plan.table.path.empty() ? name : plan.table.path, file.fingerprint()};
        examined.file = std::move(file).withMeanings(examined.plan.meanings);
        examined.problem = problemFor(plan, examined.file.columns()[examined.file.columnNamed(plan.roles.target)]);
        examined.plan = withUsualModel(std::move(examined.plan), examined.problem);
        examined.uses = assignColumnUses(examined.file, examined.plan);
        examined.doubts = doubtsAboutColumns(examined.file, examined.plan, examined.uses, examined.problem);
        return examined;
    });
}

Result<PreparedRun> prepareRun(PlanInDoubt examined, const RunSetting& setting) {
    const std::string name = examined.file.name();
    return attemptOn(name, [&] {
        auto& [plan, file, uses, problem, doubts] = examined;
        if (!doubts.empty()) {
            throw Refusal(doubts.front());
        }

        EncodedData data = encode(file, uses, plan.roles, problem);
        Recipe recipe = recipeFor(plan, file, uses, data);
        requireMemoryFor(recipe, plan, {data.rows(), data.predictors.size(), setting.threads});
        SplitPlan splits = splitsFor(data, recipe, plan);
        withThreads(setting.threads, [&] { findMediansAndSpreads(data); });
        PredictedRows subgroups; // Too many are refused now, and not after the fits.
        labelRows(subgroups, file, {.subgroups = plan.roles.subgroups},
                  plan.roles.subgroups.empty() ? RowList() : data.fileRows);

        std::vector<Validation> validations = transformed(
            plan.validations, [&](PlannedTable& table) { return validationOn(table, plan, data, setting.load); });
        PreparedRun run{std::move(plan),   std::move(file),   std::move(uses),        std::move(data),
                        std::move(recipe), std::move(splits), std::move(validations), setting.threads};
        doubtDirectionOfScores(run);
        for (const Validation& validation : run.validations) {
            refuseSharedRows(run, validation);
        }
        return run;
    });
}

} // namespace ncv::inline learn
