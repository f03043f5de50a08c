#include "core/study/file/predictions_file.h"

#include "core/base/keywords.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/study/file/json_node.h"
#include "core/study/predictions/fold_scores.h"
#include "core/study/predictions/predictions.h"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace ncv {
namespace {

/// The indices of the models that have each set of rows.
std::vector<std::vector<std::size_t>> modelsByRows(const Study& study) {
    std::vector<std::vector<std::size_t>> sets;
    for (std::size_t model = 0; model < study.models.size(); ++model) {
        if (const Shared<Predictions>& predictions = study.models[model].predictions) {
            const auto hasItsRows = [&](const std::vector<std::size_t>& set) {
                return study.models[set.front()].predictions->rows == predictions->rows;
            };
            const auto found = std::ranges::find_if(sets, hasItsRows);
            (found == sets.end() ? sets.emplace_back() : *found).push_back(model);
        }
    }
    return sets;
}

void writePredictedRows(JsonStream& json, const PredictedRows& rows) {
    json.member("task", keyword(rows.task));
    json.member("classes", rows.classes);
    json.objects(
        "folds", rows.folds,
        [&](const FoldLabel& label) {
            json.member("repeat", label.repeat);
            json.member("fold", label.fold);
        },
        JsonStream::Layout::OneLine);
    json.member("truth", rows.truth);
    json.member("fold", rows.fold);
    json.member("row", rows.ids);
    json.member("group", rows.group);
    json.member("group_names", rows.groupNames);
}

/// A list that has an element for each row, or none.
template <typename Read>
auto optionalColumn(const JsonNode& node, std::size_t rows, Read read) {
    auto items = node.list(read, 0, rows);
    if (!items.empty() && items.size() != rows) {
        node.refuse(cat("empty, or a list of ", counted(rows, "item")));
    }
    return items;
}

auto indexBelow(std::size_t count) {
    return [count](const JsonNode& node) { return node.whole<std::uint32_t>(0, static_cast<double>(count) - 1); };
}

PredictedRows readPredictedRows(const JsonNode& node) {
    PredictedRows rows{.task = node["task"].enumerator<Task>()};
    const std::size_t fewestClasses = rows.task == Task::Regression ? 0 : 2;
    rows.classes = node["classes"].list(&JsonNode::text, fewestClasses,
                                        rows.task == Task::Multiclass ? limits::classes : fewestClasses);
    rows.folds = node["folds"].list(
        [](const JsonNode& label) { return FoldLabel{label["repeat"].text(), label["fold"].text()}; }, 1,
        limits::predictions);

    const auto readTruth = [&](const JsonNode& truth) -> double {
        return rows.task == Task::Regression ? truth.number() : indexBelow(rows.classes.size())(truth);
    };
    rows.truth = node["truth"].list(readTruth, 1, limits::predictions);
    rows.fold = node["fold"].list(indexBelow(rows.folds.size()), rows.size(), rows.size());
    rows.ids = optionalColumn(node["row"], rows.size(), &JsonNode::text);
    rows.groupNames = node.textsOrEmpty("group_names");
    const std::size_t groups = rows.groupNames.empty() ? rows.size() : rows.groupNames.size();
    rows.group = optionalColumn(node["group"], rows.size(), indexBelow(groups));
    if (std::ranges::any_of(rows.byFold(), &RowList::empty)) {
        node["fold"].refuse("a list in which every fold has a row");
    }
    return rows;
}

Predictions readModelsPredictions(const JsonNode& node, const Shared<PredictedRows>& rows) {
    Predictions predictions{.rows = rows, .output = node["output"].enumerator<OutputKind>()};
    const bool isValues = predictions.output == OutputKind::Values;
    if (isValues != (rows->task == Task::Regression)) {
        node["output"].refuse("one that suits the task");
    }

    const bool isLabels = predictions.output == OutputKind::Labels;
    const std::size_t values =
        isLabels ? 0 : rows->size() * (rows->task == Task::Multiclass ? rows->classes.size() : 1);
    const auto readValue = [&](const JsonNode& value) {
        return predictions.output == OutputKind::Probabilities ? value.number(0, 1) : value.number();
    };
    predictions.values = node["values"].list(readValue, values, values);
    predictions.labels = optionalColumn(node["labels"], rows->size(), indexBelow(rows->classes.size()));
    if (isLabels && predictions.labels.empty()) {
        node["labels"].refuse("a list with a class for each row");
    }
    return predictions;
}

/// Gives the predictions to the model that the node names, and returns that model's index.
std::uint32_t readIntoModel(const JsonNode& node, const Shared<PredictedRows>& rows, Study& study) {
    const std::uint32_t index = indexBelow(study.models.size())(node["model"]);
    Model& model = study.models[index];
    model.predictions = Shared(readModelsPredictions(node, rows));
    model.predictionsAreOfRun = node["of_run"].flag();
    if (followsFromRows(model) && model.folds.size() != rows->folds.size()) {
        node["model"].refuse("a model with the folds of these rows");
    }
    return index;
}

} // namespace

void writePredictions(JsonStream& json, const Study& study) {
    const std::vector<std::vector<std::size_t>> sets = modelsByRows(study);
    if (sets.empty()) {
        return;
    }
    json.objects("predictions", sets, [&](const std::vector<std::size_t>& models) {
        writePredictedRows(json, *study.models[models.front()].predictions->rows);
        json.objects("models", models, [&](std::size_t index) {
            const Model& model = study.models[index];
            json.member("model", index);
            json.member("of_run", model.predictionsAreOfRun);
            json.member("output", keyword(model.predictions->output));
            json.member("values", model.predictions->values);
            json.member("labels", model.predictions->labels);
        });
    });
}

void readPredictions(const JsonNode& list, Study& study) {
    const auto readSet = [&](const JsonNode& set) {
        const Shared rows(readPredictedRows(set));
        const auto readOneModel = [&](const JsonNode& node) { return readIntoModel(node, rows, study); };
        return set["models"].list(readOneModel, 1, limits::models);
    };
    list.list(readSet, 0, limits::models);
}

} // namespace ncv
