#include "core/study/predictions/fold_scores.h"

#include "core/base/cancellation.h"
#include "core/base/codes.h"
#include "core/base/diagnostic.h"
#include "core/base/keywords.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/study/cell.h"
#include "core/study/data_sets.h"
#include "core/study/edits/model_editing.h"
#include "core/study/fold_labels.h"
#include "core/study/metrics/metric.h"
#include "core/study/predictions/measures.h"
#include "core/study/predictions/predictions.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <utility>

namespace ncv::inline study {
namespace {

std::vector<Fold> foldsOfRows(const PredictedRows& rows) {
    std::vector<Fold> folds;
    for (const FoldLabel& label : rows.folds) {
        folds.push_back({.repeat = label.repeat, .label = rows.hasFolds() ? label.fold : "all", .size = 0.0});
    }
    for (const std::uint32_t fold : rows.fold) {
        folds[fold].size = *folds[fold].size.number() + 1;
    }
    return folds;
}

/// Scores each fold on those of the study's metrics that are measures of its task. A run has scored its folds itself,
/// so there only what a threshold moves is scored again.
void scoreFolds(Model& model, const Study& study) {
    const Predictions& predictions = *model.predictions;
    const std::vector<RowList> folds = predictions.rows->byFold();
    const double threshold = study.settings.thresholdInUse();
    for (std::size_t metric = 0; metric < study.metrics.size(); ++metric) {
        const std::optional<Measure> measure = measureNamed(study.metrics[metric].name, predictions.task());
        Series& series = model.series[metric];
        if (!measure || (model.predictionsAreOfRun && !(countsClasses(*measure) && hasScores(series)))) {
            continue;
        }
        for (std::size_t fold = 0; fold < folds.size(); ++fold) {
            refuseIfCancelled();
            const std::optional<double> score = MeasuredRows{predictions, folds[fold], threshold}.measure(*measure);
            if (score && !(std::abs(*score) <= limits::score)) {
                throw Refusal(
                    "overflow",
                    cat("The errors in ", foldName(model.folds[fold]), " are so large that a score overflows."),
                    {"Look for a wrong value, or divide the columns by a power of ten."});
            }
            // As scikit-learn does, a run gives a fold without one positive call a precision of 0.
            series.rows[fold].outer = score || model.predictionsAreOfRun ? Cell(score.value_or(0)) : Cell();
        }
    }
}

/// Changes the rows of all predictions and validations. Models that shared their rows go on doing so.
void changeRows(Study& study, const std::function<void(PredictedRows&)>& change) {
    std::vector<std::pair<Shared<PredictedRows>, Shared<PredictedRows>>> done;
    const auto changeOne = [&](Shared<Predictions>& shared) {
        Predictions predictions = *shared;
        auto found =
            std::ranges::find(done, predictions.rows.get(), [](const auto& entry) { return entry.first.get(); });
        if (found == done.end()) {
            PredictedRows rows = *predictions.rows;
            change(rows);
            found = done.emplace(found, predictions.rows, Shared(std::move(rows)));
        }
        predictions.rows = found->second;
        shared = Shared(std::move(predictions));
    };
    for (Model& model : study.models) {
        if (model.predictions) {
            changeOne(model.predictions);
        }
        std::ranges::for_each(model.validations, changeOne);
    }
}

void scoreAllFolds(Study& study) {
    for (Model& model : study.models) {
        if (followsFromRows(model)) {
            scoreFolds(model, study);
        }
    }
}

} // namespace

bool followsFromRows(const Model& model) {
    return model.predictions && !model.predictionsAreOfRun;
}

bool isOfRun(const Study& study) {
    return study.run && std::ranges::all_of(study.models, [](const Model& model) { return model.fitting.has_value(); });
}

bool isEditable(const Model& model) {
    return !model.predictions && !model.fitting;
}

bool hasOwnRows(const Model& model) {
    return model.predictions && !(model.fitting && model.fitting->edited) &&
           model.folds.size() == model.predictions->rows->folds.size();
}

bool hasPredictions(const Study& study) {
    return std::ranges::any_of(study.models, [](const Model& model) { return static_cast<bool>(model.predictions); });
}

bool hasFoldScores(const Study& study) {
    if (hasOnlyMeans(study)) {
        return false;
    }
    return std::ranges::any_of(
        study.models, [](const Model& model) { return !model.predictions || model.predictions->rows->hasFolds(); });
}

Study studyOfPredictions(std::vector<Model> models) {
    const Task task = models.front().predictions->task();
    Study study{.settings = {.problem = task == Task::Survival     ? ProblemType::Survival
                                        : task == Task::Regression ? ProblemType::Regression
                                                                   : ProblemType::Classification},
                .models = std::move(models)};
    for (Model& model : study.models) {
        model.folds = foldsOfRows(*model.predictions->rows);
    }
    for (const Measure measure : measuresOf(task)) {
        addMetric(study, std::string(keyword(measure)));
    }
    scoreAllFolds(study);

    for (std::size_t metric = study.metrics.size(); metric-- > 0;) {
        if (std::ranges::none_of(study.models, [&](const Model& model) { return hasScores(model.series[metric]); })) {
            removeMetric(study, metric);
        }
    }
    return study;
}

void setThreshold(Study& study, std::optional<double> threshold) {
    const bool moves = threshold.value_or(usualThreshold) != study.settings.thresholdInUse();
    study.settings.threshold = threshold == usualThreshold ? std::nullopt : threshold;
    scoreAllFolds(study);
    for (Model& model : study.models) {
        if (moves && model.predictionsAreOfRun && hasOwnRows(model) && model.predictions->task() == Task::Binary &&
            model.predictions->output == OutputKind::Probabilities) {
            scoreFolds(model, study);
        }
    }
}

Result<Study> withPositiveClass(Study study, const std::string& name) {
    bool hasTwoClasses = false;
    for (Model& model : study.models) {
        if (!model.predictions || model.predictions->task() != Task::Binary) {
            continue;
        }
        hasTwoClasses = true;
        const std::vector<std::string>& classes = model.predictions->rows->classes;
        if (!contains(classes, name)) {
            return Diagnostic::refusal(
                codes::unknownName, cat("There is no class ", inQuotes(name), "."),
                {cat("Choose ", inQuotes(classes.front()), " or ", inQuotes(classes.back()), ".")});
        }
        if (name != classes.back() && model.predictionsAreOfRun) {
            return Diagnostic::refusal("conflicting_options", "The positive class was fixed by the run.",
                                       {"Run again to change it."});
        }
        if (name != classes.back()) {
            model.predictions = Shared(withClassesSwapped(*model.predictions));
        }
    }
    if (!hasTwoClasses) {
        return Diagnostic::refusal("conflicting_options",
                                   "A positive class needs predictions of two classes, and there are none.",
                                   {"Leave it out."});
    }
    scoreAllFolds(study);
    return study;
}

bool isExternalValidation(const Study& study) {
    return std::ranges::all_of(
        study.models, [](const Model& model) { return model.predictions && model.predictions->rows->areExternal(); });
}

Result<Study> withHeldOut(Study study, HeldOut heldOut) {
    if (!std::ranges::all_of(study.models, followsFromRows)) {
        return Diagnostic::refusal("conflicting_options",
                                   "Only predictions that were read from a file can be called out-of-fold or external.",
                                   {"Leave that choice out."});
    }

    const auto hasFolds = [](const Model& model) { return model.predictions->rows->folds.size() > 1; };
    if (heldOut == HeldOut::External && std::ranges::any_of(study.models, hasFolds)) {
        return Diagnostic::refusal("conflicting_options",
                                   "The predictions name folds or repeats, so they are not those of one fixed model.",
                                   {"If they are, leave those columns out."});
    }
    changeRows(study, [&](PredictedRows& rows) { rows.heldOut = heldOut; });
    return study;
}

Result<Study> withHorizon(Study study, double horizon) {
    const auto hasTimes = [](const Model& model) {
        return model.predictions && model.predictions->task() == Task::Survival;
    };
    const auto first = std::ranges::find_if(study.models, hasTimes);
    if (first == study.models.end()) {
        return Diagnostic::refusal("conflicting_options",
                                   "A horizon needs predictions of times to an event, and there are none.",
                                   {"Leave it out."});
    }
    if (auto refusal = faultInHorizon(horizon, first->predictions->rows->truth)) {
        return *refusal;
    }
    study.settings.horizon = horizon;
    changeRows(study, [&](PredictedRows& rows) { rows.horizon = horizon; });
    scoreAllFolds(study);
    return study;
}

void dropPredictions(Study& study) {
    for (Model& model : study.models) {
        model.predictions = {};
        model.predictionsAreOfRun = false;
        model.validations.clear();
    }
}

} // namespace ncv::inline study
