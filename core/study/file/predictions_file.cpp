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

namespace ncv::inline study {
namespace {

struct ModelsPredictions {
    std::size_t model = 0;
    const Predictions* predictions = nullptr;
};

using SharingRows = std::vector<ModelsPredictions>;

/// The predictions of all models and validations, by their sets of rows.
std::vector<SharingRows> predictionsByRows(const Study& study) {
    std::vector<SharingRows> sets;
    const auto add = [&](std::size_t model, const Shared<Predictions>& predictions) {
        const auto hasItsRows = [&](const SharingRows& set) {
            return set.front().predictions->rows == predictions->rows;
        };
        const auto found = std::ranges::find_if(sets, hasItsRows);
        (found == sets.end() ? sets.emplace_back() : *found).push_back({model, predictions.get()});
    };
    for (std::size_t model = 0; model < study.models.size(); ++model) {
        if (study.models[model].predictions) {
            add(model, study.models[model].predictions);
        }
        for (const Shared<Predictions>& validation : study.models[model].validations) {
            add(model, validation);
        }
    }
    return sets;
}

void writePredictedRows(JsonStream& json, const PredictedRows& rows) {
    json.member("task", keyword(rows.task));
    json.member("held_out", keyword(rows.heldOut));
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
    json.member("validation", rows.name);
    json.objects("subgroups", rows.attributes, [&](const RowAttribute& attribute) {
        json.member("name", attribute.name);
        json.member("levels", attribute.levels);
        json.member("level", attribute.ofRow);
    });
    json.member("event", rows.events);
    json.member("horizon", rows.horizon);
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
    rows.heldOut = node.ifPresent("held_out", &JsonNode::enumerator<HeldOut>).value_or(HeldOut::Folds);
    const std::size_t fewestClasses =
        rows.task == Task::Regression ? 0 : 2; // Times have labels for censoring and for the event.
    rows.classes = node["classes"].list(&JsonNode::text, fewestClasses,
                                        rows.task == Task::Multiclass ? limits::classes : fewestClasses);
    rows.folds = node["folds"].list(
        [](const JsonNode& label) { return FoldLabel{label["repeat"].text(), label["fold"].text()}; }, 1,
        limits::predictions);

    const auto readTruth = [&](const JsonNode& truth) -> double {
        return rows.areClasses() ? indexBelow(rows.classes.size())(truth) : truth.number();
    };
    rows.truth = node["truth"].list(readTruth, 1, limits::predictions);
    rows.fold = node["fold"].list(indexBelow(rows.folds.size()), rows.size(), rows.size());
    rows.ids = optionalColumn(node["row"], rows.size(), &JsonNode::text);
    rows.groupNames = node.textsOrEmpty("group_names");
    const std::size_t groups = rows.groupNames.empty() ? rows.size() : rows.groupNames.size();
    rows.group = optionalColumn(node["group"], rows.size(), indexBelow(groups));
    rows.name = node.textOrEmpty("validation");
    if (node.has("subgroups")) {
        rows.attributes = node["subgroups"].list([&](const JsonNode& own) {
            RowAttribute attribute{own["name"].text(), own["levels"].list(&JsonNode::text, 1)};
            attribute.ofRow = own["level"].list(indexBelow(attribute.levels.size()), rows.size(), rows.size());
            return attribute;
        });
    }
    if (rows.task == Task::Survival) {
        rows.events = node["event"].list([](const JsonNode& event) { return event.whole<std::uint8_t>(0, 1); },
                                         rows.size(), rows.size());
        rows.horizon = node["horizon"].number(0);
    }

    if (std::ranges::any_of(rows.byFold(), &RowList::empty)) {
        node["fold"].refuse("a list in which every fold has a row");
    }
    return rows;
}

bool suitsTask(OutputKind output, Task task) {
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

Predictions readModelsPredictions(const JsonNode& node, const Shared<PredictedRows>& rows) {
    Predictions predictions{.rows = rows, .output = node["output"].enumerator<OutputKind>()};
    if (!suitsTask(predictions.output, rows->task)) {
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
    if (predictions.output == OutputKind::LogHazards) {
        predictions.baselines = node["baselines"].list(readHazard, rows->folds.size(), rows->folds.size());
    }
    if (isLabels && predictions.labels.empty()) {
        node["labels"].refuse("a list with a class for each row");
    }
    return predictions;
}

/// Gives the predictions to the model that the node names, and returns that model's index.
std::uint32_t readIntoModel(const JsonNode& node, const Shared<PredictedRows>& rows, Study& study) {
    const std::uint32_t index = indexBelow(study.models.size())(node["model"]);
    Model& model = study.models[index];
    if (!rows->name.empty()) {
        model.validations.emplace_back(readModelsPredictions(node, rows));
        return index;
    }

    model.predictions = Shared(readModelsPredictions(node, rows));
    model.predictionsAreOfRun = node["of_run"].flag();
    if (followsFromRows(model) && model.folds.size() != rows->folds.size()) {
        node["model"].refuse("a model with the folds of these rows");
    }
    return index;
}

} // namespace

void writeHazard(JsonStream& json, const CumulativeHazard& hazard) {
    json.member("times", hazard.times);
    json.member("values", hazard.values);
}

CumulativeHazard readHazard(const JsonNode& node) {
    const auto readAmount = [](const JsonNode& amount) { return amount.number(0); };
    CumulativeHazard hazard{node["times"].list(readAmount)};
    hazard.values = node["values"].list(readAmount, hazard.times.size(), hazard.times.size());
    return hazard;
}

void writePredictions(JsonStream& json, const Study& study) {
    const std::vector<SharingRows> sets = predictionsByRows(study);
    if (sets.empty()) {
        return;
    }

    json.objects("predictions", sets, [&](const SharingRows& models) {
        writePredictedRows(json, *models.front().predictions->rows);
        json.objects("models", models, [&](const ModelsPredictions& own) {
            json.member("model", own.model);
            json.member("of_run", study.models[own.model].predictionsAreOfRun);
            json.member("output", keyword(own.predictions->output));
            json.member("values", own.predictions->values);
            json.member("labels", own.predictions->labels);
            json.objects("baselines", own.predictions->baselines,
                         [&](const CumulativeHazard& hazard) { writeHazard(json, hazard); });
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

} // namespace ncv::inline study
