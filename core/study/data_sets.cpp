#include "core/study/data_sets.h"

#include "core/base/text.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace ncv::inline study {

std::vector<std::string> distinctModelNames(const Study& study) {
    std::vector<std::string> names;
    std::set<std::string_view> seen;
    for (const Model& model : study.models) {
        if (seen.insert(model.name).second) {
            names.push_back(model.name);
        }
    }
    return names;
}

std::vector<std::size_t> modelsOn(const Study& study, std::size_t dataSet) {
    std::vector<std::size_t> models;
    for (std::size_t model = 0; model < study.models.size(); ++model) {
        if (study.models[model].dataSet == dataSet) {
            models.push_back(model);
        }
    }
    return models;
}

std::optional<std::size_t> modelOn(const Study& study, std::size_t dataSet, std::string_view name) {
    return indexWhere(study.models, [&](const Model& model) { return model.dataSet == dataSet && model.name == name; });
}

std::string dataSetName(const Study& study, std::size_t dataSet) {
    const std::string& name = study.dataSets[dataSet].name;
    return name.empty() ? cat("Data set ", dataSet + 1) : name;
}

std::string ownModelName(const Study& study, std::size_t model) {
    const Model& own = study.models[model];
    if (!own.name.empty()) {
        return own.name;
    }
    const auto before = std::ranges::count(study.models | std::views::take(model), own.dataSet, &Model::dataSet);
    return cat("Model ", before + 1);
}

bool hasOnlyMeans(const Study& study) {
    const auto hasOneScore = [](const Model& model) { return model.folds.size() == 1 && !model.predictions; };
    return std::ranges::all_of(study.models, hasOneScore) && ranksAcrossDataSets(study);
}

bool ranksAcrossDataSets(const Study& study) {
    const auto isAnother = [&](const Model& model) { return model.name != study.models.front().name; };
    return study.dataSets.size() > 1 && std::ranges::any_of(study.models, isAnother);
}

} // namespace ncv::inline study
