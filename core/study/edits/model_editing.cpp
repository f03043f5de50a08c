#include "core/study/edits/model_editing.h"

#include "core/base/limits.h"
#include "core/study/metric_catalogue.h"

#include <algorithm>

namespace ncv {
namespace {

/// An unnamed model is called after its place, which must not change when others come or go.
void fixNames(Study& study) {
    for (std::size_t index = 0; index < study.models.size(); ++index) {
        study.models[index].name = modelName(study, index);
    }
}

std::size_t indexOfMetric(Study& study, const Metric& metric) {
    const auto found =
        std::ranges::find(study.metrics, metricKey(metric.name), [](const Metric& own) { return metricKey(own.name); });
    if (found != study.metrics.end()) {
        return static_cast<std::size_t>(found - study.metrics.begin());
    }
    addMetric(study, metric.name);
    study.metrics.back() = metric;
    return study.metrics.size() - 1;
}

} // namespace

std::string freeModelName(const Study& study, const std::string& wanted) {
    std::string name = wanted;
    for (int number = 2; std::ranges::count(study.models, name, &Model::name) > 0; ++number) {
        name = cat(wanted, " ", number);
    }
    return name;
}

void addModel(Study& study, std::size_t like) {
    fixNames(study);
    Model model{.name = freeModelName(study, cat("Model ", study.models.size() + 1)),
                .folds = study.models[like].folds};
    model.series.assign(study.metrics.size(), {.rows = std::vector<Scores>(model.folds.size())});
    study.models.push_back(std::move(model));
}

void duplicateModel(Study& study, std::size_t model) {
    fixNames(study);
    Model copy = study.models[model];
    copy.name = freeModelName(study, copy.name + " copy");
    study.models.push_back(std::move(copy));
}

void removeModel(Study& study, std::size_t model) {
    fixNames(study);
    study.models.erase(study.models.begin() + static_cast<std::ptrdiff_t>(model));
}

void addMetric(Study& study, const std::string& name) {
    study.metrics.push_back({.name = name});
    for (Model& model : study.models) {
        model.series.push_back({.rows = std::vector<Scores>(model.folds.size())});
    }
}

void removeMetric(Study& study, std::size_t metric) {
    study.metrics.erase(study.metrics.begin() + static_cast<std::ptrdiff_t>(metric));
    for (Model& model : study.models) {
        model.series.erase(model.series.begin() + static_cast<std::ptrdiff_t>(metric));
    }
}

Result<Study> withModelsAdded(Study study, Study added, std::size_t metric) {
    fixNames(study);
    std::vector<std::size_t> indices;
    if (added.metrics.size() == 1 && (added.metrics.front().name.empty() || study.metrics[metric].name.empty())) {
        indices.push_back(metric);
        study.metrics[metric].name += added.metrics.front().name;
    } else {
        std::ranges::transform(added.metrics, std::back_inserter(indices),
                               [&](const Metric& other) { return indexOfMetric(study, other); });
    }
    for (Model& model : added.models) {
        std::vector<Series> series(study.metrics.size(), {.rows = std::vector<Scores>(model.folds.size())});
        for (std::size_t from = 0; from < indices.size(); ++from) {
            series[indices[from]] = std::move(model.series[from]);
        }
        model.series = std::move(series);
        model.fitting.reset(); // It would pass for a model of this study's run.
        model.name = freeModelName(study, model.name.empty() ? cat("Model ", study.models.size() + 1) : model.name);
        study.models.push_back(std::move(model));
    }
    if (const auto limit = limitPassedBy(study)) {
        return Error{*limit};
    }
    return study;
}

std::optional<std::string> limitPassedBy(const Study& study) {
    if (study.models.size() > limits::models || study.metrics.size() > limits::metrics) {
        return cat("A study can hold ", limits::models, " models and ", limits::metrics,
                   " metrics, which is the limit. Split it into several.");
    }
    std::size_t pairs = 0;
    for (std::size_t metric = 0; metric < study.metrics.size(); ++metric) {
        const auto models = static_cast<std::size_t>(
            std::ranges::count_if(study.models, [&](const Model& model) { return hasScores(model.series[metric]); }));
        pairs += (models * models - models) / 2;
    }
    if (pairs > limits::comparisons) {
        return cat("The models and metrics make ", withThousands(pairs), " pairwise comparisons, and the limit is ",
                   withThousands(limits::comparisons), ". Pick one metric with --metric, or leave some models out.");
    }
    return std::nullopt;
}

} // namespace ncv
