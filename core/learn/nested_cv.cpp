#include "core/learn/nested_cv.h"

#include "core/base/cancellation.h"
#include "core/base/ranges.h"
#include "core/learn/model_results.h"
#include "core/learn/parallel.h"
#include "core/learn/run_to_study.h"
#include "core/study/predictions/fold_scores.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace ncv::inline learn {
namespace {

/// A threshold other than the usual one has moved the outer scores that count classes.
bool hasMovedScores(const Study& study) {
    return study.settings.threshold && std::ranges::any_of(study.metrics, [](const Metric& metric) {
               return countsClasses(measureNamed(metric.name, Task::Binary).value_or(Measure::RocAuc));
           });
}

/// The earlier study's model with that fingerprint, on this run's folds and rows. Absent if it lacks some of its
/// results.
std::optional<Model> earlierModel(const Study* earlier, const std::string& fingerprint, const PreparedRun& run,
                                  const RunFolds& folds) {
    if (earlier == nullptr || earlier->metrics.size() != run.recipe.metrics.size() || hasMovedScores(*earlier)) {
        return std::nullopt;
    }
    const auto isWhole = [&](const Model& model) {
        const bool hasRows = !folds.rows || (model.predictions && model.predictions->rows->fold == folds.rows->fold);
        const std::size_t searches = run.splits.options().hasInnerFolds ? folds.folds.size() + 1 : 0;
        return model.fitting && model.fitting->fingerprint == fingerprint && hasRows &&
               model.folds.size() == folds.folds.size() && model.fitting->bestInner.size() == searches;
    };
    const auto found = std::ranges::find_if(earlier->models, isWhole);
    if (found == earlier->models.end()) {
        return std::nullopt;
    }

    Model model{
        .candidates = found->candidates, .folds = folds.folds, .series = found->series, .fitting = found->fitting};
    if (folds.rows) {
        Predictions predictions = *found->predictions;
        predictions.rows = folds.rows;
        model.predictions = Shared(std::move(predictions));
        model.predictionsAreOfRun = true;
    }
    return model;
}

void keepChoices(Study& study, const Study& earlier) {
    study.description = earlier.description;
    study.presentation = earlier.presentation;
    study.settings.title = earlier.settings.title;
    study.settings.level = earlier.settings.level;
    study.settings.z = earlier.settings.z;
    if (modelsNamed(study, study.presentation.reference.value_or("")).empty()) {
        study.presentation.reference.reset();
    }
    for (Metric& metric : study.metrics) {
        const auto old = std::ranges::find(earlier.metrics, metric.name, &Metric::name);
        metric.rope = old == earlier.metrics.end() ? 0 : old->rope;
    }

    // The threshold and the horizon are on the scale of one outcome.
    const bool isSameOutcome = earlier.run && earlier.run->roles().target == study.run->roles().target &&
                               earlier.run->outcome == study.run->outcome;
    if (isSameOutcome && !study.run->plan.threshold) {
        setThreshold(study, earlier.settings.threshold);
    }
    if (isSameOutcome && earlier.settings.horizon) {
        if (Result<Study> moved = withHorizon(study, *earlier.settings.horizon)) {
            study = std::move(*moved);
        }
    }
}

Study runOn(const PreparedRun& run, const RunControl& control) {
    const RunFolds folds(run);
    const auto all = indices(run.recipe.models.size());
    const std::vector<std::string> fingerprints =
        transformed(all, [&](std::size_t index) { return fingerprintOf(run, index); });
    std::vector<std::optional<Model>> kept = transformed(
        fingerprints, [&](const std::string& own) { return earlierModel(control.earlier, own, run, folds); });
    const std::vector<std::size_t> fresh = filtered(all, [&](std::size_t index) { return !kept[index]; });

    const std::vector<ModelResults> results = searchModels(run, fresh, control.onProgress);
    std::vector<Model> models;
    for (std::size_t index = 0; index < kept.size(); ++index) {
        Model& model =
            models.emplace_back(kept[index] ? std::move(*kept[index]) : modelOfRun(run, folds, index, results[index]));
        model.name = run.recipe.models[index].name;
        model.fitting->fingerprint = fingerprints[index];
    }

    Study study = studyOfRun(run, std::move(models));
    if (control.earlier != nullptr) {
        keepChoices(study, *control.earlier);
    }
    return study;
}

} // namespace

Result<Study> runNestedCv(const PreparedRun& run, const RunControl& control) {
    const CancellationScope scope(control.stop);
    return attemptOn(run.file.name(), [&] {
        Study study;
        withThreads(run.threads, [&] { study = runOn(run, control); });
        return study;
    });
}

Result<Study> runNestedCv(const DataFile& file, const Plan& plan, const RunControl& control,
                          const RunSetting& setting) {
    const CancellationScope scope(control.stop);
    return attempt([&] {
        return orRefuse(runNestedCv(orRefuse(prepareRun(orRefuse(examinePlan(file, plan)), setting)), control));
    });
}

} // namespace ncv::inline learn
