#pragma once

#include "core/base/text.h"
#include "core/study/file/members.h"
#include "core/study/study.h"

namespace ncv::inline study {

/// The models that were scored on the same rows, which the file then lists once.
struct PredictionSet {
    struct OfModel {
        std::size_t model = 0;
        bool isOfRun = false;
        Shared<Predictions> predictions;
    };
    Shared<PredictedRows> rows;
    std::vector<OfModel> models;
};

/// `members` lists those of the shared value, which is made when reading.
template <typename T>
void sharedMembers(Shared<T>& shared, auto members) {
    T value;
    members(value);
    shared = Shared(std::move(value));
}

template <typename T>
void sharedMembers(const Shared<T>& shared, auto members) {
    members(*shared);
}

/// A list that has an item for each row, or none.
void optionalColumn(auto& file, const char* key, auto& column, std::size_t rows, const Allowed& allowed = {}) {
    file.member(key, column, allowed);
    file.require(column.empty() || column.size() == rows, key, cat("empty, or a list of ", counted(rows, "item")));
}

void membersOf(auto& file, Is<CumulativeHazard> auto& hazard) {
    file.member("times", hazard.times, {0});
    file.member("values", hazard.values, Allowed{0}.withItems(hazard.times.size(), hazard.times.size()));
}

void membersOf(auto& file, Is<FoldLabel> auto& label) {
    file.member("repeat", label.repeat);
    file.member("fold", label.fold);
}

void membersOf(auto& file, Is<PredictedRows> auto& rows) {
    file.member("task", rows.task);
    file.member(mayLack("held_out"), rows.heldOut);
    const std::size_t classes = rows.task == Task::Regression ? 0 : 2; // Times have censoring and the event.
    file.member("classes", rows.classes, itemCount(classes, rows.task == Task::Multiclass ? limits::classes : classes));
    file.member("folds", rows.folds, itemCount(1, limits::predictions));
    const Allowed truths = rows.areClasses() ? indexBelow(rows.classes.size()) : Allowed();
    file.member("truth", rows.truth, truths.withItems(1, limits::predictions));
    const auto forEachRow = [&](std::size_t levels) { return indexBelow(levels).withItems(rows.size(), rows.size()); };
    file.member("fold", rows.fold, forEachRow(rows.folds.size()));
    file.require(!file.reads || std::ranges::none_of(rows.byFold(), &RowList::empty), "fold",
                 "a list in which every fold has a row");
    optionalColumn(file, "row", rows.ids, rows.size());
    file.member(mayLack("group_names"), rows.groupNames);
    const std::size_t groups = rows.groupNames.empty() ? rows.size() : rows.groupNames.size();
    optionalColumn(file, "group", rows.group, rows.size(), indexBelow(groups));
    file.member(mayLack("validation"), rows.name);
    file.objects(mayLack("subgroups"), rows.attributes, {}, [&](auto& own, auto& attribute) {
        own.member("name", attribute.name);
        own.member("levels", attribute.levels, itemCount(1));
        own.member("level", attribute.ofRow, forEachRow(attribute.levels.size()));
    });
    if (rows.task == Task::Survival) {
        file.member("event", rows.events, forEachRow(2));
        file.member("horizon", rows.horizon, {0});
    }
}

inline bool suitsTask(OutputKind output, Task task) {
    switch (output) {
    case OutputKind::Values:
        return task == Task::Regression;
    case OutputKind::Probabilities:
        return task != Task::Regression;
    case OutputKind::Ranks:
        return task == Task::Binary || task == Task::Survival;
    case OutputKind::LogHazards:
        return task == Task::Survival;
    default:
        return task == Task::Binary || task == Task::Multiclass;
    }
}

void membersOf(auto& file, Is<Predictions> auto& predictions, const Shared<PredictedRows>& rows) {
    if constexpr (reads<decltype(file)>) {
        predictions.rows = rows;
    }
    file.member("output", predictions.output);
    file.require(suitsTask(predictions.output, rows->task), "output", "one that suits the task");
    const bool isLabels = predictions.output == OutputKind::Labels;
    const std::size_t count = isLabels ? 0 : rows->size() * (rows->task == Task::Multiclass ? rows->classes.size() : 1);
    const Allowed values = predictions.output == OutputKind::Probabilities ? Allowed{0, 1} : Allowed();
    file.member("values", predictions.values, values.withItems(count, count));
    optionalColumn(file, "labels", predictions.labels, rows->size(), indexBelow(rows->classes.size()));
    file.require(!isLabels || !predictions.labels.empty(), "labels", "a list with a class for each row");
    if (predictions.output == OutputKind::LogHazards) {
        file.member("baselines", predictions.baselines, itemCount(rows->folds.size(), rows->folds.size()));
    }
}

void membersOf(auto& file, Is<PredictionSet> auto& set, const std::vector<Model>& models) {
    sharedMembers(set.rows, [&](auto& rows) { membersOf(file, rows); });
    file.objects("models", set.models, itemCount(1, limits::models), [&](auto& own, auto& of) {
        own.member("model", of.model, indexBelow(models.size()));
        own.member("of_run", of.isOfRun);
        const bool givesFolds = !of.isOfRun && set.rows->name.empty();
        own.require(!givesFolds || models[of.model].folds.size() == set.rows->folds.size(), "model",
                    "a model with the folds of these rows");
        sharedMembers(of.predictions, [&](auto& predictions) { membersOf(own, predictions, set.rows); });
    });
}

} // namespace ncv::inline study
