#include "core/report/predictions/prediction_text.h"

#include "core/base/text.h"
#include "core/report/number_format.h"
#include "core/report/predictions/prediction_view.h"
#include "core/report/prose/verdict.h"
#include "core/study/predictions/measures.h"
#include "core/study/predictions/predictions.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <ranges>

namespace ncv::inline report {
namespace {

template <typename Holds>
bool anyPooled(const Analysis& analysis, Holds holds) {
    return std::ranges::any_of(analysis.pooled.models, holds);
}

bool lacksFolds(const PooledModel& model) {
    return !model.predictions().rows->hasFolds();
}

bool hasThreshold(const PooledModel& model) {
    return model.predictions().task() == Task::Binary && model.predictions().output == OutputKind::Probabilities;
}

/// At 0.5, a rare class is hardly ever called, and the shares say little.
bool thresholdMatters(const PredictionView& view) {
    constexpr double leastShare = 1.0 / 3;
    const Confusion& counts = view.first().confusion;
    const double rarer = std::min(counts.actual(0), counts.actual(1));
    return rarer > 0 &&
           (view.study.settings.threshold || hasTunedThreshold(view.study) || rarer >= leastShare * counts.total());
}

std::string thresholdPhrase(const PredictionView& view, const PooledModel& model) {
    const std::optional<Fitting>& fitting = view.study.models[model.model].fitting;
    if (fitting && !fitting->thresholds.empty() && fitting->finalModel.threshold) {
        const auto [low, high] = std::ranges::minmax(fitting->thresholds);
        return cat("At thresholds from ", significantText(low, 2), " to ", significantText(high, 2), " (",
                   significantText(*fitting->finalModel.threshold, 2), " for the final model), the");
    }
    return hasThreshold(model) ? cat("At a threshold of ", exactText(view.threshold()), ", the") : "The";
}

std::string aimOf(ThresholdRule rule) {
    if (rule.aim == ThresholdRule::Aim::Youden) {
        return "to maximise the sum of sensitivity and specificity";
    }
    return cat("to reach a ", rule.aim == ThresholdRule::Aim::Sensitivity ? "sensitivity" : "specificity", " of ",
               exactText(rule.least));
}

/// The model that leads on the study's first metric.
const PooledModel& leaderOf(const PredictionView& view) {
    const MetricAnalysis& metric = view.analysis.of(view.study, {view.first().model, 0});
    for (const std::size_t index : metric.ranking) {
        const auto found = std::ranges::find(view.models, metric.models[index].model, &PooledModel::model);
        if (found != view.models.end()) {
            return **found;
        }
    }
    return view.first();
}

void addResultsOfTwoClasses(std::vector<std::string>& sentences, const PredictionView& view) {
    const PooledModel& model = leaderOf(view);
    const std::string subject = view.isSingle() ? "" : cat(" of ", view.nameOf(model));
    const auto text = [&](Measure measure) { return view.withInterval(model.figure(measure)); };
    if (model.figure(Measure::CalibrationSlope).value && model.figure(Measure::CalibrationIntercept).value) {
        sentences.push_back(cat("The calibration slope", subject, " was ", text(Measure::CalibrationSlope),
                                " and its intercept ", text(Measure::CalibrationIntercept), "."));
    }
    if (thresholdMatters(view) && model.predictions().callsClasses()) {
        sentences.push_back(cat(thresholdPhrase(view, model), " sensitivity", subject, " was ",
                                text(Measure::Sensitivity), " and the specificity ", text(Measure::Specificity), "."));
    }
}

void addResultsAtHorizon(std::vector<std::string>& sentences, const PredictionView& view) {
    const PooledModel& model = leaderOf(view);
    if (model.figure(Measure::RocAuc).value) {
        const PooledFigure& brier = model.figure(Measure::Brier);
        sentences.push_back(cat("At the horizon, the AUC", view.isSingle() ? "" : cat(" of ", view.nameOf(model)),
                                " was ", view.withInterval(model.figure(Measure::RocAuc)),
                                brier.value ? cat(" and the Brier score ", view.withInterval(brier)) : "", "."));
    }
}

/// Whether a model that ranks well gave some fold probabilities whose odds differ by less than a factor of three.
bool hasFlatFold(const PooledModel& model) {
    constexpr double goodAuc = 0.7;
    constexpr double leastOddsRatio = 3;
    constexpr std::size_t fewestRows = 10;
    const Predictions& predictions = model.predictions();
    if (!hasThreshold(model) || model.figure(Measure::RocAuc).value < goodAuc) {
        return false;
    }
    return std::ranges::any_of(predictions.rows->byFold(), [&](const RowList& rows) {
        if (rows.size() < fewestRows) {
            return false;
        }
        const auto [low, high] =
            std::ranges::minmax(rows | std::views::transform([&](RowIndex row) { return predictions.values[row]; }));
        return high * (1 - low) < leastOddsRatio * low * (1 - high);
    });
}

/// A ranking is as good under a heavy penalty as under a light one, so a search for AUC may well choose the heavy one.
void noteOnFlatProbabilities(std::vector<Diagnostic>& notes, const Study& study, const Analysis& analysis) {

    std::vector<std::string> names;
    for (const PooledModel& model : analysis.pooled.models) {
        const std::optional<Fitting>& fitting = study.models[model.model].fitting;
        if (fitting && isOneOf(fitting->tunedMetric, "roc_auc|average_precision") && hasFlatFold(model)) {
            names.push_back(modelTitle(study, model.model));
        }
    }
    if (!names.empty()) {
        notes.push_back(Diagnostic::note(
            {"flat_probabilities", "The probabilities are too flat"},
            cat("The probabilities of ", listInWords(names),
                " are too flat in some folds, since the search looked at the ranking alone. Sensitivity "
                "and the other figures at the threshold suffer from it."),
            {"If those matter, tune for log loss."}));
    }
}

} // namespace

std::string outcomesWarning(const Study& study) {
    const auto anyRows = [&](auto holds) {
        return std::ranges::any_of(
            study.models, [&](const Model& model) { return model.predictions && holds(*model.predictions->rows); });
    };
    std::vector<std::string> more;
    if (study.run ? !study.run->roles().id.empty()
                  : anyRows([](const PredictedRows& rows) { return !rows.ids.empty(); })) {
        more.emplace_back("identifier");
    }
    if (anyRows([](const PredictedRows& rows) { return !rows.groupNames.empty(); })) {
        more.emplace_back("group’s name");
    }
    if (anyRows([](const PredictedRows& rows) { return !rows.attributes.empty(); })) {
        more.emplace_back("subgroups");
    }
    return cat("This study holds the outcome and the prediction of each case", more.empty() ? "" : ", with its ",
               listInWords(more), ".");
}

std::string_view absenceText(PooledAbsence reason) {
    constexpr auto texts = std::to_array<std::string_view>(
        {"needs probabilities", "needs probabilities or scores", "needs every class", "no row to count",
         "the truth is constant", "no finite fit", "one score per fold", "no fold has two classes"});
    return texts.at(static_cast<std::size_t>(reason));
}

std::vector<Diagnostic> predictionNotes(const Study& study, const Analysis& analysis) {
    std::vector<Diagnostic> notes;
    if (study.settings.threshold && anyPooled(analysis, hasThreshold)) {
        notes.push_back(Diagnostic::note(
            {"threshold_moved", "The threshold is not 0.5"},
            cat("The threshold is ", exactText(*study.settings.threshold),
                ". If it was chosen on these same predictions, the figures that depend on it are optimistic.",
                study.run ? " The run was tuned at 0.5, so those figures have no gap to inner and training scores."
                          : "")));
    }
    if (study.settings.headline.value_or(analysis.interval) != analysis.interval) {
        notes.push_back(Diagnostic::note({"interval_from_rows", "The interval comes from the rows"},
                                         cat("The ", intervalName(*study.settings.headline),
                                             " interval was asked for, but with predictions every interval comes from "
                                             "the rows. The appendix has those of the folds’ mean.")));
    }
    if (anyPooled(analysis, &PooledModel::hasFewGroups)) {
        notes.push_back(Diagnostic::note({"few_groups", "There are few groups"},
                                         cat("Fewer than ", RowRule::enoughGroups,
                                             " groups cannot show how much groups differ, so the "
                                             "intervals may be too narrow for new groups.")));
    }
    noteOnFlatProbabilities(notes, study, analysis);
    const auto hasGivenRisks = [](const PooledModel& model) {
        return model.predictions().task() == Task::Survival && model.predictions().output == OutputKind::Probabilities;
    };
    if (!study.settings.horizon && anyPooled(analysis, hasGivenRisks)) {
        notes.push_back(Diagnostic::note({"horizon_assumed", "The horizon of the risks is assumed"},
                                         "The given risks were taken to be for the median time. If they are for "
                                         "another, their Brier score and calibration are wrong.",
                                         {"Set the horizon that they are for."}));
    }
    if (anyPooled(analysis, [](const PooledModel& model) {
            return contains(model.figures, PooledAbsence::OneClassPerFold, &PooledFigure::reason);
        })) {
        notes.push_back(Diagnostic::note(
            {"no_auc", "These folds give no AUC"},
            "There is no AUC, because no fold holds two classes, as in leave-one-out. Pooled over such folds it is "
            "biased low: on pure noise it falls far below 0.5.",
            {"For an AUC, use stratified folds that hold both classes."}));
    }
    for (const PooledModel& model : analysis.pooled.models) {
        if (model.clippedRows > 0) {
            const std::string subject = study.models.size() > 1 ? cat(modelTitle(study, model.model), ": ") : "";
            notes.push_back(Diagnostic::note({"probabilities_clipped", "Some predictions were certain, and wrong"},
                                             cat(subject, "The true class has a probability of 0 in ",
                                                 counted(model.clippedRows, "row"),
                                                 ". Log loss and calibration take it as 2.2e-16, as "
                                                 "scikit-learn does, and depend on that choice.")));
        }
    }
    if (anyPooled(analysis, [&](const PooledModel& model) {
            return !pairRowByRow(*model.predictions().rows, *analysis.pooled.models.front().predictions().rows);
        })) {
        notes.push_back(
            Diagnostic::note({"rows_unpaired", "Some models cannot be paired"},
                             "Some models were not scored on the same rows, so their predictions cannot be paired."));
    }
    return notes;
}

std::vector<std::string> predictionMethods(const Study& study, const Analysis& analysis) {
    if (const PredictedRows& rows = *analysis.pooled.models.front().predictions().rows; rows.task == Task::Survival) {
        return {cat("The C-index was that of Harrell et al. (1982). At a horizon of ", exactText(rows.horizon),
                    study.settings.horizon ? "" : ", the median time",
                    ", the AUC (Uno et al. 2007) and the Brier score (Graf et al. 1999) weighted rows by the inverse "
                    "probability of remaining uncensored.")};
    }
    if (hasTunedThreshold(study)) {
        return {cat("In each outer fold, the threshold was chosen on the inner folds’ predictions ",
                    aimOf(*study.run->plan.threshold), ", and then applied to the held-out rows.")};
    }
    if (!anyPooled(analysis, hasThreshold)) {
        return {};
    }
    return {cat("A row was called positive at a probability above ", exactText(study.settings.thresholdInUse()), ".")};
}

std::string predictionResults(const Study& study, const Analysis& analysis) {
    std::vector<std::string> sentences;
    for (const PredictionView& view : predictionViewsOf(study, analysis)) {
        // With folds, the results have given each model's estimate already.
        if (lacksFolds(view.first())) {
            std::vector<std::string> figures;
            for (const PooledModel* model : view.models) {
                const PooledFigure& figure = model->leading();
                figures.push_back(cat(view.isSingle() ? "the model" : view.nameOf(*model), " had ",
                                      inSentence(measureLabel(figure.measure)), " ", view.withInterval(figure)));
            }
            sentences.push_back(cat("With ", view.level(), " CIs, ", listInWords(figures, figures.size()), "."));
            if (const MetricAnalysis& metric = analysis.of(study, {view.first().model, 0}); metric.ranking.size() > 1) {
                sentences.push_back(verdictOf(viewOf(study, analysis, metric)).fullText());
            }
        }
        if (view.rows().task == Task::Binary) {
            addResultsOfTwoClasses(sentences, view);
        } else if (view.rows().task == Task::Survival) {
            addResultsAtHorizon(sentences, view);
        }
    }
    return join(sentences, " ");
}

} // namespace ncv::inline report
