#include "core/study/study.h"

#include "core/base/text.h"

#include <algorithm>
#include <ranges>

namespace ncv::inline study {

Study blankStudy() {
    constexpr std::size_t folds = 5;
    Model model;
    for (std::size_t fold = 1; fold <= folds; ++fold) {
        model.folds.push_back({.label = cat(fold)});
    }
    model.series.push_back({.rows = std::vector<Scores>(folds)});
    return {.metrics = {Metric()}, .models = {model}};
}

bool rowHasData(const Model& model, std::size_t row) {
    return !model.folds[row].size.isEmpty() ||
           std::ranges::any_of(model.series, [&](const Series& series) { return series.rows[row] != Scores{}; });
}

bool hasData(const Model& model) {
    return std::ranges::any_of(indices(model.folds.size()), [&](std::size_t row) { return rowHasData(model, row); });
}

bool hasData(const Study& study) {
    return std::ranges::any_of(study.models, [](const Model& model) { return hasData(model); });
}

bool hasScores(const Series& series) {
    return std::ranges::any_of(series.rows, [](const Scores& row) {
        return !row.outer.isEmpty() || !row.inner.isEmpty() || !row.train.isEmpty();
    });
}

bool hasAnyScore(const Study& study, Cell Scores::* score) {
    const auto hasOne = [&](const Series& series) { return !std::ranges::all_of(series.rows, &Cell::isEmpty, score); };
    return std::ranges::any_of(study.models,
                               [&](const Model& model) { return std::ranges::any_of(model.series, hasOne); });
}

bool recordsInnerSearch(const Study& study) {
    const auto isOfSearch = [](const Scores& row) { return !row.inner.isEmpty() || !row.params.empty(); };
    const auto seriesIsTuned = [&](const Series& series) {
        return !series.nonNested.isEmpty() || std::ranges::any_of(series.rows, isOfSearch);
    };
    const auto isTuned = [&](const Model& model) {
        return model.candidates > 0 || std::ranges::any_of(model.series, seriesIsTuned);
    };
    const auto tunesNothing = [](const Model& model) { return model.candidates == 0; };
    return std::ranges::any_of(study.models, isTuned) ||
           (study.settings.innerFolds && !std::ranges::all_of(study.models, tunesNothing));
}

std::string withDataSet(std::string_view name, const DataSet& dataSet) {
    if (dataSet.name.empty()) {
        return std::string(name);
    }
    if (name.empty()) {
        return cat("(", dataSet.name, ")");
    }
    return cat(name, " (", dataSet.name, ")");
}

std::string modelTitle(const Study& study, std::size_t model) {
    const Model& own = study.models[model];
    return own.fitting ? withDataSet(titleOf({own.name, own.fitting->learner}), study.dataSets[own.dataSet])
                       : modelName(study, model);
}

std::string modelName(const Study& study, std::size_t model) {
    const Model& own = study.models[model];
    std::string name = withDataSet(own.name, study.dataSets[own.dataSet]);
    if (name.empty()) {
        return cat("Model ", model + 1);
    }
    return name;
}

std::size_t markNumberOf(const Study& study, std::size_t model) {
    const std::vector<Model>& models = study.models;
    if (const std::string& name = models[model].name; !name.empty()) {
        model = *indexOf(models, name, &Model::name);
    }
    if (models[model].mark) {
        return *models[model].mark;
    }

    // The models without a mark of their own take the free ones in turn.
    const auto hasNoMark = [](const Model& other) { return !other.mark; };
    if (std::ranges::all_of(models, hasNoMark)) {
        return model;
    }
    auto turn = std::ranges::count_if(models | std::views::take(model), hasNoMark);
    for (std::size_t mark = 0;; ++mark) {
        const bool isFree = !contains(models, mark, &Model::mark);
        if (isFree && turn-- == 0) {
            return mark;
        }
    }
}

std::vector<std::size_t> modelsNamed(const Study& study, std::string_view name) {
    return filtered(indices(name.empty() ? 0 : study.models.size()), [&](std::size_t model) {
        return study.models[model].name == name || modelName(study, model) == name || modelTitle(study, model) == name;
    });
}

const Cell& cellAt(const Model& model, std::size_t metric, std::size_t row, Field field) {
    return field == Field::Size ? model.folds[row].size : model.series[metric].rows[row].*Scores::of(field);
}

std::string textAt(const Model& model, std::size_t metric, std::size_t row, Field field) {
    switch (field) {
    case Field::Repeat:
        return model.folds[row].repeat;
    case Field::Fold:
        return model.folds[row].label;
    case Field::Params:
        return model.series[metric].rows[row].params.text();
    default:
        return cellAt(model, metric, row, field).text();
    }
}

std::string_view fieldName(Field field) {
    constexpr std::array<std::string_view, 7> names{
        "repeat", "fold", "size", "training score", "inner best score", "outer score", "hyperparameters"};
    return names.at(static_cast<std::size_t>(field));
}

} // namespace ncv::inline study
