#include "core/stats/predictions/pooled.h"

#include "core/base/ranges.h"

#include <algorithm>

namespace ncv::inline stats {
namespace {

constexpr std::size_t fewestOfClass = 5;

std::vector<Measure> measuresIn(const PooledModel& model) {
    return transformed(model.figures, &PooledFigure::measure);
}

/// Counted in the first repeat.
EvaluationSet countsOf(std::string name, const PredictedRows& all, const RowList& rows) {
    EvaluationSet set{std::move(name)};
    std::size_t events = 0;
    for (const RowIndex row : rows) {
        if (all.folds[all.fold[row]].repeat == all.folds.front().repeat) {
            ++set.rows;
            events += all.hasEvent(row) ? 1U : 0U;
        }
    }
    set.events = all.task == Task::Binary || all.task == Task::Survival ? std::optional(events) : std::nullopt;
    return set;
}

bool isLargeEnough(const EvaluationSet& set, Task task) {
    const bool hasOthers = task != Task::Binary || set.rows - *set.events >= fewestOfClass;
    return set.rows >= 2 * fewestOfClass && set.events.value_or(fewestOfClass) >= fewestOfClass && hasOthers;
}

/// A subgroup that is one site has only its rows to go by.
PooledModel poolSubset(const PooledModel& whole, const RowList& rows) {
    const std::vector<std::uint32_t>& groups = whole.predictions().rows->group;
    const bool hasSeveral =
        !groups.empty() && std::ranges::any_of(rows, [&](RowIndex row) { return groups[row] != groups[rows.front()]; });
    RowInputs inputs = whole.inputs;
    inputs.predictions = Shared(subsetOf(whole.predictions(), rows, hasSeveral ? Groups::Kept : Groups::Dropped));
    PooledModel part = poolModel(whole.model, inputs, measuresIn(whole));

    // What the folds make meaningless for all rows is so for some of them.
    for (PooledFigure& figure : part.figures) {
        if (const PooledFigure& ofAll = whole.figure(figure.measure);
            !ofAll.pooledValue && ofAll.reason >= PooledAbsence::NoRanking) {
            figure = {.measure = figure.measure, .reason = ofAll.reason};
        }
    }
    return part;
}

RowList rowsOfLevel(const RowAttribute& attribute, const std::string& level) {
    const auto wanted =
        static_cast<std::uint32_t>(std::ranges::find(attribute.levels, level) - attribute.levels.begin());
    RowList rows;
    for (RowIndex row = 0; row < attribute.ofRow.size(); ++row) {
        if (attribute.ofRow[row] == wanted) {
            rows.push_back(row);
        }
    }
    return rows;
}

EvaluationSet subgroupOf(const Study& study, const std::vector<PooledModel>& models, const RowAttribute& attribute,
                         const std::string& level) {
    const PredictedRows& first = *models.front().predictions().rows;
    EvaluationSet set = countsOf(level, first, rowsOfLevel(attribute, level));
    for (const PooledModel& model : models) {
        const std::vector<RowAttribute>& attributes = model.predictions().rows->attributes;
        const auto own = std::ranges::find(attributes, attribute.name, &RowAttribute::name);
        const std::optional<Fitting>& fitting = study.models[model.model].fitting;
        const bool isBaseline = fitting && fitting->isBaseline();
        if (own == attributes.end() || isBaseline || !isLargeEnough(set, first.task)) {
            continue;
        }
        if (const RowList rows = rowsOfLevel(*own, level); !rows.empty()) {
            set.models.push_back(poolSubset(model, rows));
        }
    }
    return set;
}

} // namespace

std::vector<Subgroups> subgroupsOf(const Study& study, const std::vector<PooledModel>& models) {
    if (models.empty()) {
        return {};
    }
    std::vector<Subgroups> all;
    for (const RowAttribute& attribute : models.front().predictions().rows->attributes) {
        Subgroups& subgroups = all.emplace_back(Subgroups{attribute.name});
        for (const std::string& level : attribute.levels) {
            subgroups.levels.push_back(subgroupOf(study, models, attribute, level));
        }
    }
    return all;
}

std::vector<ValidationAnalysis> validationsOf(const Study& study, const std::vector<PooledModel>& models) {
    std::vector<ValidationAnalysis> all;
    for (const PooledModel& model : models) {
        for (const Shared<Predictions>& predictions : study.models[model.model].validations) {
            const PredictedRows& rows = *predictions->rows;
            const auto index = static_cast<std::size_t>(&predictions - study.models[model.model].validations.data());
            if (index == all.size()) {
                all.push_back({countsOf(rows.name, rows, rows.byRepeat().front())});
            }
            all[index].all.models.push_back(
                poolModel(model.model, {predictions, model.inputs.threshold, model.inputs.level}, measuresIn(model)));
        }
    }
    for (ValidationAnalysis& validation : all) {
        validation.subgroups = subgroupsOf(study, validation.all.models);
    }
    return all;
}

} // namespace ncv::inline stats
