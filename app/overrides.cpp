#include "app/overrides.h"

#include "core/base/codes.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/study/edits/fold_editing.h"
#include "core/study/edits/model_editing.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/metrics/metric.h"
#include "core/study/predictions/fold_scores.h"
#include "core/study/predictions/predictions.h"
#include "core/study/presentation.h"

#include <algorithm>
#include <utility>

namespace ncv::app {
namespace {

constexpr std::size_t mostNamesListed = 20;

std::string metricNames(const Study& study) {
    const std::vector<std::string> names =
        transformed(study.metrics, [&](const Metric& metric) { return inQuotes(plainMetricName(metric.name)); });
    return listInWords(names, mostNamesListed);
}

void requireOneMetric(const Study& study, std::string_view option) {
    if (study.metrics.size() > 1) {
        throw Refusal("several_metrics",
                      cat(option, " applies to one metric, but the study has ", metricNames(study), "."),
                      {"Pick one with --metric."});
    }
}

/// The metric that has this name with the data set's, as it is spelled or else in another spelling.
std::optional<std::size_t> metricNamed(const Study& study, const std::string& name, const DataSet& dataSet) {
    std::optional<std::size_t> alike;
    for (std::size_t index = 0; index < study.metrics.size(); ++index) {
        const std::string own = withDataSet(study.metrics[index].name, dataSet);
        if (own == name) {
            return index;
        }
        if (!alike && metricKey(plainMetricName(own)) == metricKey(plainMetricName(name))) {
            alike = index;
        }
    }
    return alike;
}

void applyDirection(Study& study, Direction direction) {
    // A run's further metrics keep their own.
    if (study.run && study.metrics.front().kind.direction == direction) {
        return;
    }
    const auto isUnknown = [](const Metric& metric) { return !metric.kind.direction; };
    if (std::ranges::none_of(study.metrics, isUnknown)) {
        requireOneMetric(study, "--direction");
    }
    for (Metric& metric : study.metrics) {
        if (study.metrics.size() == 1 || isUnknown(metric)) {
            metric.chosenDirection = direction;
        }
    }
}

void applyThreshold(Study& study, double threshold) {
    const auto isCutByIt = [](const Model& model) {
        return model.predictions && model.predictions->task() == Task::Binary &&
               model.predictions->output == OutputKind::Probabilities;
    };
    if (study.run && study.run->plan.threshold) {
        throw Refusal("conflicting_options", "The run chose its thresholds inside the folds.",
                      {"To use a fixed one, run it again with that threshold."});
    }
    if (std::ranges::none_of(study.models, isCutByIt)) {
        refuseThreshold();
    }
    setThreshold(study, threshold);
}

void applyCandidates(Study& study, std::vector<ModelNumber> counts) {
    // A count for all models first, so that one for a named model wins wherever it stands.
    std::ranges::stable_partition(counts, [](const ModelNumber& given) { return !given.model; });
    for (const ModelNumber& given : counts) {
        for (const std::size_t model : given.model ? requireModels(study, *given.model, "--candidates")
                                                   : transformed(indices(study.models.size()))) {
            study.models[model].candidates = static_cast<int>(given.number);
        }
    }
}

void applyNonNested(Study& study, const ModelNumber& given) {
    requireOneMetric(study, "--non-nested");
    const std::vector<std::size_t> models =
        given.model ? requireModels(study, *given.model, "--non-nested") : std::vector<std::size_t>{0};
    if (models.size() > 1 || (!given.model && study.models.size() > 1)) {
        const std::string example = cat(modelName(study, models.front()), "=", exactText(given.number));
        const std::string missing = given.model ? "its data set too" : "its model";
        throw Refusal("several_models", cat("With several models, a non-nested score must name ", missing, "."),
                      {cat("For example: --non-nested ", shellWord(example))});
    }
    study.models[models.front()].series.front().nonNested = given.number;
}

template <typename T>
void replaceIfGiven(T& setting, const std::optional<T>& given) {
    if (given) {
        setting = *given;
    }
}

/// For a setting that may itself be absent, but cannot be taken back by an option.
template <typename T>
void replaceIfGiven(std::optional<T>& setting, const std::optional<T>& given) {
    if (given) {
        setting = given;
    }
}

} // namespace

std::vector<std::size_t> requireModels(const Study& study, const std::string& name, std::string_view option) {
    std::vector<std::size_t> found = modelsNamed(study, name);
    if (found.empty()) {
        const std::vector<std::string> names = transformed(
            indices(study.models.size()), [&](std::size_t index) { return inQuotes(modelName(study, index)); });
        throw Refusal(codes::unknownName, cat(option, ": there is no model ", inQuotes(name), "."),
                      {cat("Choose among ", listInWords(names, mostNamesListed), ".")});
    }
    return found;
}

void refuseThreshold() {
    throw Refusal("conflicting_options", "--threshold needs probabilities of two classes, and there are none.",
                  {"Leave it out."});
}

std::optional<std::size_t> pickMetric(Study& study, const std::string& name) {
    std::optional<std::size_t> metric = metricNamed(study, name, DataSet());
    std::optional<std::size_t> dataSet;
    for (std::size_t index = 0; !metric && index < study.dataSets.size(); ++index) {
        metric = metricNamed(study, name, study.dataSets[index]);
        if (metric) {
            dataSet = index;
        }
    }
    if (!metric) {
        // Renaming RMSE to accuracy would turn every gap round, so only an unknown name gives way.
        if (study.metrics.size() > 1 || study.metrics.front().kind.direction) {
            throw Refusal(codes::unknownName, cat("There is no metric ", inQuotes(name), "."),
                          {cat("The input has ", metricNames(study), ".")});
        }
        study.metrics.front().rename(name);
    }
    keepOnlyMetric(study, metric.value_or(0));
    study.settings.problem = study.metrics.front().kind.problem.value_or(study.settings.problem);
    return dataSet;
}

void applySettings(Study& study, const Overrides& overrides) {
    Settings& settings = study.settings;
    replaceIfGiven(settings.title, overrides.title);
    replaceIfGiven(settings.headline, overrides.interval);
    replaceIfGiven(settings.sameSplits, overrides.sameSplits);
    replaceIfGiven(study.description.preprocessing, overrides.preprocessing);
    replaceIfGiven(study.description.relatedRows, overrides.relatedRows);
    if (overrides.level || overrides.z) {
        replaceIfGiven(settings.level, overrides.level);
        settings.z = overrides.z;
    }
    if (overrides.threshold) {
        applyThreshold(study, *overrides.threshold);
    }
    if (overrides.horizon) {
        study = orRefuse(withHorizon(std::move(study), *overrides.horizon));
    }
    if (overrides.direction) {
        applyDirection(study, *overrides.direction);
    }
    for (Metric& metric : study.metrics) {
        replaceIfGiven(metric.rope, overrides.rope);
    }
}

void applyPresentation(Study& study, const Overrides& overrides) {
    if (overrides.reference && *overrides.reference) {
        requireModels(study, **overrides.reference, "--against");
    }
    Presentation& presentation = study.presentation;
    replaceIfGiven(presentation.decimals, overrides.decimals);
    replaceIfGiven(presentation.sections, overrides.sections);
    replaceIfGiven(presentation.paper, overrides.paper);
    replaceIfGiven(presentation.reference, overrides.reference);
    replaceIfGiven(presentation.errorBar, overrides.errorBar);
    replaceIfGiven(presentation.cells, overrides.cells);
    replaceIfGiven(presentation.ranking, overrides.ranking);
    if (overrides.sections) {
        presentation.hasAppendix = overrides.sections->has_value(); // A section that is named is given whole.
    }
    replaceIfGiven(presentation.hasAppendix, overrides.hasAppendix);
}

void applyDesign(Study& study, const ReportCommand& command) {
    const Overrides& overrides = command.overrides;
    study = orRefuse(withDesign(std::move(study), overrides.outerFolds, overrides.repeats));
    if (overrides.heldOut) {
        study = orRefuse(withHeldOut(std::move(study), *overrides.heldOut));
    }
    replaceIfGiven(study.settings.innerFolds, overrides.innerFolds);
    replaceIfGiven(study.settings.testTrainRatio, overrides.testTrainRatio);
    applyCandidates(study, command.candidates);
    for (const ModelNumber& given : command.nonNested) {
        applyNonNested(study, given);
    }
}

} // namespace ncv::app
