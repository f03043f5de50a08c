#include "core/study/edits/model_editing.h"

#include "core/base/codes.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/study/data_sets.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/metrics/metric.h"
#include "core/study/predictions/fold_scores.h"
#include "core/study/predictions/predictions.h"
#include "core/study/presentation.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace ncv::inline study {
namespace {

/// An unnamed model is shown as "Model 2", after its place. This fixes such names before the places change.
void nameUnnamedModels(Study& study) {
    for (std::size_t index = 0; index < study.models.size(); ++index) {
        Model& model = study.models[index];
        if (study.dataSets[model.dataSet].name.empty()) {
            model.name = modelName(study, index);
        }
    }
}

std::vector<Series> emptySeries(const Study& study, const Model& model) {
    return std::vector<Series>(study.metrics.size(), {.rows = std::vector<Scores>(model.folds.size())});
}

/// The index in `study` of each metric of `added`.
std::vector<std::size_t> matchMetrics(Study& study, const Study& added, std::size_t shown) {
    const Metric& first = added.metrics.front();
    if (added.metrics.size() == 1 && first.name.empty()) {
        return {shown};
    }
    if (added.metrics.size() == 1 && study.metrics[shown].name.empty()) {
        study.presentation.renameInCharts(&ChartSubject::metric, "", first.name);
        study.metrics[shown].rename(first.name);
        return {shown};
    }
    return transformed(added.metrics, [&](const Metric& metric) { return findOrAddMetric(study, metric); });
}

/// For each data set, the pairs of models that have scores on the same metric.
std::vector<std::size_t> countComparisons(const Study& study) {
    std::vector<std::size_t> pairs(study.dataSets.size());
    for (std::size_t metric = 0; metric < study.metrics.size(); ++metric) {
        std::vector<std::size_t> scoredSoFar(study.dataSets.size());
        for (const Model& model : study.models) {
            if (hasScores(model.series[metric])) {
                pairs[model.dataSet] += scoredSoFar[model.dataSet]++;
            }
        }
    }
    return pairs;
}

std::optional<Diagnostic> limitPassedByPairs(std::size_t pairs, std::string advice) {
    if (pairs <= limits::comparisons) {
        return std::nullopt;
    }
    return Diagnostic::refusal(
        codes::pastLimit,
        cat("The models and metrics make ", withThousands(pairs), " pairwise comparisons, and the limit is ",
            withThousands(limits::comparisons), "."),
        {std::move(advice), {{.setting = Setting::Metric, .label = "Keep one metric", .needsInput = true}}});
}

} // namespace

void dropUnusedDataSetsAndReference(Study& study) {
    for (std::size_t dataSet = study.dataSets.size(); dataSet-- > 0;) {
        if (contains(study.models, dataSet, &Model::dataSet)) {
            continue;
        }
        eraseAt(study.dataSets, dataSet);
        for (Model& model : study.models) {
            if (model.dataSet > dataSet) {
                --model.dataSet;
            }
        }
    }

    std::optional<std::string>& reference = study.presentation.reference;
    if (reference && modelsNamed(study, *reference).empty()) {
        reference.reset();
    }
}

std::string freeModelName(const Study& study, std::size_t dataSet, const std::string& wanted) {
    return freeName(wanted, [&](const std::string& name) { return modelOn(study, dataSet, name).has_value(); });
}

void addModel(Study& study, std::size_t like) {
    nameUnnamedModels(study);
    const std::size_t dataSet = study.models[like].dataSet;
    const auto modelsOnDataSet = std::ranges::count(study.models, dataSet, &Model::dataSet);
    Model model{.name = freeModelName(study, dataSet, cat("Model ", modelsOnDataSet + 1)),
                .folds = study.models[like].folds,
                .dataSet = dataSet};
    model.series = emptySeries(study, model);
    study.models.push_back(std::move(model));
}

void duplicateModel(Study& study, std::size_t model) {
    nameUnnamedModels(study);
    Model copy = study.models[model];
    copy.name = freeModelName(study, copy.dataSet, std::string(trim(copy.name + " copy")));
    study.models.push_back(std::move(copy));
}

void renameModel(Study& study, std::size_t model, const std::string& name) {
    const std::string before = study.models[model].name;
    std::optional<std::string>& reference = study.presentation.reference;
    for (std::size_t index = 0; index < study.models.size(); ++index) {
        if (study.models[index].name != before) {
            continue;
        }
        const std::string shownBefore = modelName(study, index);
        if (study.models[index].readAs.empty() && !study.reading.origins.empty()) {
            study.models[index].readAs = before;
        }
        study.models[index].name = name;
        study.presentation.renameInCharts(&ChartSubject::model, shownBefore, modelName(study, index));
        if (reference == shownBefore) {
            reference = modelName(study, index);
        }
    }
    if (reference == before) {
        reference = name;
    }
}

bool isModelNameTaken(const Study& study, std::size_t model, const std::string& name) {
    const std::string& before = study.models[model].name;
    if (name == before) {
        return false;
    }
    // The model is renamed on every data set, so the name must be free on each.
    return std::ranges::any_of(study.models, [&](const Model& renamed) {
        return renamed.name == before && modelOn(study, renamed.dataSet, name).has_value();
    });
}

void removeModel(Study& study, std::size_t model) {
    nameUnnamedModels(study);
    eraseAt(study.models, model);
    dropUnusedDataSetsAndReference(study);
}

void fixMarks(Study& study) {
    const auto marks =
        transformed(indices(study.models.size()), [&](std::size_t model) { return markNumberOf(study, model); });
    for (std::size_t model = 0; model < marks.size(); ++model) {
        study.models[model].mark = marks[model];
    }
}

void addMetric(Study& study, const std::string& name) {
    study.metrics.emplace_back(name);
    for (Model& model : study.models) {
        model.series.push_back({.rows = std::vector<Scores>(model.folds.size())});
    }
}

std::size_t findOrAddMetric(Study& study, const Metric& metric) {
    const auto found =
        indexOf(study.metrics, metricKey(metric.name), [](const Metric& own) { return metricKey(own.name); });
    if (!found) {
        addMetric(study, metric.name);
        study.metrics.back() = metric;
    }
    return found.value_or(study.metrics.size() - 1);
}

void removeMetric(Study& study, std::size_t metric) {
    eraseAt(study.metrics, metric);
    for (Model& model : study.models) {
        eraseAt(model.series, metric);
    }
}

void keepOnlyMetric(Study& study, std::size_t metric) {
    std::swap(study.metrics.front(), study.metrics[metric]);
    study.metrics.resize(1);
    for (Model& model : study.models) {
        std::swap(model.series.front(), model.series[metric]);
        model.series.resize(1);
    }
}

void keepOnlyDataSet(Study& study, std::size_t dataSet) {
    std::erase_if(study.models, [&](const Model& model) { return model.dataSet != dataSet; });
    dropUnusedDataSetsAndReference(study);
}

Result<Study> withModelsAdded(Study study, Study added, SeriesId beside, EmptyNamesake namesake) {
    nameUnnamedModels(study);
    const std::vector<std::size_t> metrics = matchMetrics(study, added, beside.metric);
    const std::size_t shownDataSet = study.models[beside.model].dataSet;
    for (Model& model : added.models) {
        std::vector<Series> series = emptySeries(study, model);
        for (std::size_t from = 0; from < metrics.size(); ++from) {
            series[metrics[from]] = std::move(model.series[from]);
        }
        model.series = std::move(series);
        model.fitting.reset(); // It would pass for a model of this study's run.

        const DataSet& dataSet = added.dataSets[model.dataSet];
        model.dataSet = dataSet.name.empty() ? shownDataSet : appendOnce(study.dataSets, dataSet);

        if (model.name.empty()) {
            model.name = cat("Model ", study.models.size() + 1);
        }
        std::erase_if(study.models, [&](const Model& own) {
            return namesake == EmptyNamesake::GivesWay && own.dataSet == model.dataSet && own.name == model.name &&
                   std::ranges::none_of(own.series, hasScores);
        });
        model.name = freeModelName(study, model.dataSet, model.name);
        study.models.push_back(std::move(model));
    }

    study.reading.merge(added.reading);
    setThreshold(study, study.settings.threshold); // Added predictions were scored at their own.
    if (auto limit = limitPassedBy(study)) {
        return *limit;
    }
    return study;
}

std::optional<Diagnostic> limitPassedBy(const Study& study) {
    std::vector<std::size_t> models(study.dataSets.size());
    for (const Model& model : study.models) {
        ++models[model.dataSet];
    }
    if (std::ranges::max(models) > limits::models || study.metrics.size() > limits::metrics ||
        study.dataSets.size() > limits::dataSets) {
        return Diagnostic::refusal(codes::pastLimit,
                                   cat("A study can hold ", limits::models, " models and ", limits::metrics,
                                       " metrics on each of ", withThousands(limits::dataSets),
                                       " data sets, which is the limit."),
                                   {"Split it into several."});
    }
    std::size_t predictions = 0;
    for (const Model& model : study.models) {
        predictions += model.predictions ? model.predictions->rows->size() : 0;
    }
    if (predictions > limits::predictions) {
        return tooManyPredictions();
    }
    return limitPassedByPairs(std::ranges::max(countComparisons(study)),
                              "Keep fewer metrics, or leave some models out.");
}

std::optional<Diagnostic> limitPassedByAllPairs(const Study& study) {
    const std::vector<std::size_t> pairs = countComparisons(study);
    return limitPassedByPairs(sumOf(pairs),
                              "Export a document without its appendix, or only the tables across data sets.");
}

} // namespace ncv::inline study
