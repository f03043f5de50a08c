#include "core/study/edits/data_set_editing.h"

#include "core/base/text.h"
#include "core/study/cell.h"
#include "core/study/data_sets.h"
#include "core/study/edits/model_editing.h"
#include "core/study/presentation.h"

#include <utility>
#include <vector>

namespace ncv::inline study {
namespace {

/// Beside a second data set, the first and its models need names of their own.
void nameWhatIsUnnamed(Study& study) {
    for (std::size_t model = 0; model < study.models.size(); ++model) {
        if (study.models[model].name.empty()) {
            renameModel(study, model, freeModelName(study, study.models[model].dataSet, ownModelName(study, model)));
        }
    }
    for (std::size_t dataSet = 0; dataSet < study.dataSets.size(); ++dataSet) {
        if (study.dataSets[dataSet].name.empty()) {
            renameDataSet(study, dataSet, freeDataSetName(study, dataSetName(study, dataSet)));
        }
    }
}

/// Another data set has other rows, so the sizes are not taken over.
Model emptyModelLike(const Study& study, std::size_t like, std::size_t dataSet) {
    const Model& pattern = study.models[like];
    Model model{.name = pattern.name, .folds = pattern.folds, .dataSet = dataSet};
    if (pattern.dataSet != dataSet) {
        for (Fold& fold : model.folds) {
            fold.size = Cell();
        }
    }
    model.series.assign(study.metrics.size(), {.rows = std::vector<Scores>(model.folds.size())});
    return model;
}

} // namespace

bool isDataSetNameTaken(const Study& study, const std::string& name) {
    return contains(study.dataSets, name, &DataSet::name);
}

std::string freeDataSetName(const Study& study, const std::string& wanted) {
    return freeName(wanted, [&](const std::string& name) { return isDataSetNameTaken(study, name); });
}

void addDataSet(Study& study, const std::string& name, std::size_t like) {
    study.dataSets.push_back({name});
    nameWhatIsUnnamed(study);
    for (const std::size_t model : modelsOn(study, like)) {
        study.models.push_back(emptyModelLike(study, model, study.dataSets.size() - 1));
    }
}

void renameDataSet(Study& study, std::size_t dataSet, const std::string& name) {
    const std::vector<std::size_t> models = modelsOn(study, dataSet);
    const std::vector<std::string> namesBefore =
        transformed(models, [&](std::size_t model) { return modelName(study, model); });

    Presentation& presentation = study.presentation;
    const std::string oldName = std::exchange(study.dataSets[dataSet].name, name);
    presentation.renameInCharts(&ChartSubject::dataSet, oldName, name);
    for (std::size_t index = 0; index < models.size(); ++index) {
        const std::string nameAfter = modelName(study, models[index]);
        presentation.renameInCharts(&ChartSubject::model, namesBefore[index], nameAfter);
        if (presentation.reference == namesBefore[index] &&
            presentation.reference != study.models[models[index]].name) {
            presentation.reference = nameAfter;
        }
    }
}

void removeDataSet(Study& study, std::size_t dataSet) {
    std::erase_if(study.models, [&](const Model& model) { return model.dataSet == dataSet; });
    dropUnusedDataSetsAndReference(study);
}

std::size_t addModelTo(Study& study, std::size_t dataSet, const std::string& name) {
    study.models.push_back(emptyModelLike(study, modelsOn(study, dataSet).front(), dataSet));
    study.models.back().name = name;
    return study.models.size() - 1;
}

void addModelToAll(Study& study) {
    nameWhatIsUnnamed(study);
    const std::vector<std::string> names = distinctModelNames(study);
    std::size_t number = names.size() + 1;
    while (contains(names, cat("Model ", number))) {
        ++number;
    }
    for (std::size_t dataSet = 0; dataSet < study.dataSets.size(); ++dataSet) {
        addModelTo(study, dataSet, cat("Model ", number));
    }
}

void removeModelFromAll(Study& study, const std::string& name) {
    std::erase_if(study.models, [&](const Model& model) { return model.name == name; });
    dropUnusedDataSetsAndReference(study);
}

Result<Study> withDataSetAdded(Study study, Study added, const std::string& name, SeriesId beside) {
    nameWhatIsUnnamed(study);
    added.dataSets.front().name = freeDataSetName(study, name);
    if (added.models.front().name.empty()) {
        added.models.front().name = study.models[beside.model].name;
    }
    return withModelsAdded(std::move(study), std::move(added), beside);
}

} // namespace ncv::inline study
