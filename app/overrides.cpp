#include "app/overrides.h"

#include "core/study/edits/stated_design.h"
#include "core/study/metric_catalogue.h"

#include <algorithm>

namespace ncv::app {
namespace {

std::string metricNames(const Study& study) {
    std::vector<std::string> names;
    std::ranges::transform(study.metrics, std::back_inserter(names),
                           [](const Metric& metric) { return inQuotes(traitsOf(metric.name).name); });
    return listInWords(names, 20);
}

void requireOneMetric(const Study& study, std::string_view option) {
    if (study.metrics.size() > 1) {
        throw Refusal(
            cat(option, " speaks of one metric, but there are ", metricNames(study), ". Pick one with --metric."));
    }
}

Model& modelNamed(Study& study, const std::string& name) {
    std::vector<std::string> names;
    for (std::size_t index = 0; index < study.models.size(); ++index) {
        if (modelName(study, index) == name) {
            return study.models[index];
        }
        names.push_back(inQuotes(modelName(study, index)));
    }
    throw Refusal(cat("There is no model ", inQuotes(name), ". Choose among ", listInWords(names, 20), "."));
}

} // namespace

void pickMetric(Study& study, const std::string& name) {
    const auto sameAs = [&](const Metric& metric) {
        return metricKey(traitsOf(metric.name).name) == metricKey(traitsOf(name).name);
    };
    auto found = std::ranges::find(study.metrics, name, &Metric::name);
    found = found != study.metrics.end() ? found : std::ranges::find_if(study.metrics, sameAs);
    if (found == study.metrics.end()) {
        // Renaming RMSE to accuracy would turn every gap round, so only an unknown name gives way.
        if (study.metrics.size() > 1 || traitsOf(study.metrics.front().name).direction) {
            throw Refusal(cat("There is no metric ", inQuotes(name), ". The input has ", metricNames(study), "."));
        }
        found = study.metrics.begin();
        found->name = name;
    }
    const auto index = static_cast<std::size_t>(found - study.metrics.begin());
    study.metrics = {*found};
    for (Model& model : study.models) {
        std::swap(model.series.front(), model.series[index]);
        model.series.resize(1);
    }
    study.settings.problem = traitsOf(name).problem.value_or(study.settings.problem);
}

void applyPresentation(Study& study, const Overrides& overrides) {
    Settings& settings = study.settings;
    settings.title = overrides.title.value_or(settings.title);
    settings.headline = overrides.interval ? overrides.interval : settings.headline;
    if (overrides.level || overrides.z) {
        settings.level = overrides.level.value_or(settings.level);
        settings.z = overrides.z;
    }
    if (overrides.direction) {
        const auto isUnknown = [](const Metric& metric) { return !traitsOf(metric.name).direction; };
        if (std::ranges::none_of(study.metrics, isUnknown)) {
            requireOneMetric(study, "--direction");
        }
        for (Metric& metric : study.metrics) {
            metric.direction = study.metrics.size() == 1 || isUnknown(metric) ? overrides.direction : metric.direction;
        }
    }
    for (Metric& metric : study.metrics) {
        metric.rope = overrides.rope.value_or(metric.rope);
    }
}

void applyDesign(Study& study, const ReportCommand& command) {
    const Overrides& overrides = command.overrides;
    study = orRefuse(withDesign(std::move(study), overrides.outerFolds, overrides.repeats));
    study.settings.innerFolds = overrides.innerFolds ? overrides.innerFolds : study.settings.innerFolds;
    study.settings.testTrainRatio = overrides.testTrainRatio ? overrides.testTrainRatio : study.settings.testTrainRatio;
    // A count for all models first, so that one for a named model wins wherever it stands.
    std::vector<ModelNumber> candidates = command.candidates;
    std::ranges::stable_partition(candidates, [](const ModelNumber& given) { return !given.model; });
    for (const ModelNumber& given : candidates) {
        for (Model& model : given.model ? std::span(&modelNamed(study, *given.model), 1) : std::span(study.models)) {
            model.candidates = static_cast<int>(given.number);
        }
    }
    for (const ModelNumber& given : command.nonNested) {
        requireOneMetric(study, "--non-nested");
        if (!given.model && study.models.size() > 1) {
            throw Refusal(cat("With several models, a non-nested score must name its model: --non-nested ",
                              inQuotes(cat(modelName(study, 0), "=", exactText(given.number))), "."));
        }
        (given.model ? modelNamed(study, *given.model) : study.models.front()).series.front().nonNested = given.number;
    }
}

} // namespace ncv::app
