#include "core/study/edits/model_replacing.h"

#include "core/base/codes.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/study/edits/model_editing.h"
#include "core/study/fold_labels.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/predictions/fold_scores.h"
#include "core/study/predictions/measures.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>
#include <vector>

namespace ncv::inline study {
namespace {

std::optional<std::size_t> counterpartOf(const Study& own, const Model& model, const Study& other) {
    if (own.models.size() == 1 && other.models.size() == 1 && (model.name.empty() || other.models[0].name.empty())) {
        return 0;
    }
    const std::string& dataSet = own.dataSets[model.dataSet].name;
    return indexWhere(other.models, [&](const Model& rival) {
        return spellingKey(rival.name) == spellingKey(model.name) && other.dataSets[rival.dataSet].name == dataSet;
    });
}

/// For each fold of the predictions, that of the scores: by its labels, or else by its place. Empty if their numbers
/// differ.
std::vector<std::size_t> pairedFolds(const Model& ofRows, const Model& ofScores) {
    const std::size_t count = ofRows.folds.size();
    if (count != ofScores.folds.size()) {
        return {};
    }
    std::vector<std::size_t> paired = transformed(ofRows.folds, [&](const Fold& fold) {
        const auto isSame = [&](const Fold& other) { return other.label == fold.label && other.repeat == fold.repeat; };
        return indexWhere(ofScores.folds, isSame).value_or(count);
    });
    return contains(paired, count) ? transformed(indices(count)) : paired;
}

/// Within the rounding of the written score, and a little more for that of the predictions.
bool isRoundedFrom(double written, double calculated) {
    constexpr int mostDecimals = 6;
    constexpr double leastShare = 1e-3;
    double unit = 0.01;
    for (int decimals = 2; decimals < mostDecimals && std::abs(std::remainder(written, unit)) > 1e-9; ++decimals) {
        unit /= 10;
    }
    return std::abs(written - calculated) <= unit / 2 + leastShare * std::abs(calculated);
}

/// Moves what the scores of one study have into the models of another, whose predictions give their outer scores.
class ScoreJoiner {
public:
    ScoreJoiner(Study& ofRows, const Study& ofScores) : ofRows_(ofRows), ofScores_(ofScores) {}

    /// Joins nothing if they disagree, and then says how.
    std::optional<std::string> join(std::size_t index, const Model& scored) {
        const std::vector<std::size_t> folds = pairedFolds(ofRows_.models[index], scored);
        if (folds.empty()) {
            return cat("the predictions have ", counted(ofRows_.models[index].folds.size(), "fold"), " and the scores ",
                       scored.folds.size());
        }
        if (auto conflict = conflictOf(ofRows_.models[index], scored, folds)) {
            return conflict;
        }

        for (std::size_t from = 0; from < scored.series.size(); ++from) {
            std::optional<std::size_t> metric = metricFor(ofRows_.models[index], scored, from, folds);
            const bool isFurther = !metric;
            if (!hasScores(scored.series[from]) || (isFurther && ofScores_.metrics[from].name.empty())) {
                continue;
            }
            if (isFurther) {
                metric = findOrAddMetric(ofRows_, ofScores_.metrics[from]);
            } else if (ofScores_.metrics[from].name.empty()) {
                nameOfUnnamed_ = ofRows_.metrics[*metric].name;
            }
            Series& series = ofRows_.models[index].series[*metric];
            series.nonNested = scored.series[from].nonNested;
            for (std::size_t fold = 0; fold < folds.size(); ++fold) {
                const Cell outer = series.rows[fold].outer;
                series.rows[fold] = scored.series[from].rows[folds[fold]];
                series.rows[fold].outer = isFurther ? series.rows[fold].outer : outer;
            }
        }
        ofRows_.models[index].candidates = scored.candidates;
        return std::nullopt;
    }

    /// The measure whose values the joined scores of no name have. Empty if there were none.
    const std::string& nameOfUnnamed() const { return nameOfUnnamed_; }

private:
    /// The first fold whose two outer scores differ.
    static std::optional<std::size_t> firstDifference(const Series& calculated, const Series& written,
                                                      const std::vector<std::size_t>& folds) {
        for (std::size_t fold = 0; fold < folds.size(); ++fold) {
            const std::optional<double> own = calculated.rows[fold].outer.number();
            const std::optional<double> other = written.rows[folds[fold]].outer.number();
            if (own && other && !isRoundedFrom(*other, *own)) {
                return fold;
            }
        }
        return std::nullopt;
    }

    /// The metric of the predictions that the scores' metric names. Without a name, the one that has its values.
    std::optional<std::size_t> metricFor(const Model& model, const Model& scored, std::size_t from,
                                         const std::vector<std::size_t>& folds) const {
        const std::string& name = ofScores_.metrics[from].name;
        const Task task = model.predictions->task();
        for (std::size_t metric = 0; metric < ofRows_.metrics.size(); ++metric) {
            const std::optional<Measure> measure = measureNamed(ofRows_.metrics[metric].name, task);
            if (measure && hasScores(model.series[metric]) &&
                (name.empty() ? !firstDifference(model.series[metric], scored.series[from], folds)
                              : measure == measureNamed(name, task))) {
                return metric;
            }
        }
        return std::nullopt;
    }

    std::optional<std::string> conflictOf(const Model& model, const Model& scored,
                                          const std::vector<std::size_t>& folds) const {
        for (std::size_t from = 0; from < scored.series.size(); ++from) {
            const std::optional<std::size_t> metric = metricFor(model, scored, from, folds);
            if (!metric && ofScores_.metrics[from].name.empty()) {
                return "no measure of the predictions gives the scores";
            }
            if (const auto fold =
                    metric ? firstDifference(model.series[*metric], scored.series[from], folds) : std::nullopt) {
                return cat(foldName(model.folds[*fold]), " has ", metricLabel(ofRows_.metrics[*metric].name), " ",
                           roundedText(*scored.series[from].rows[folds[*fold]].outer.number(), 4),
                           ", but its predictions give ",
                           roundedText(*model.series[*metric].rows[*fold].outer.number(), 4));
            }
        }
        return std::nullopt;
    }

    Study& ofRows_;
    const Study& ofScores_;
    std::string nameOfUnnamed_;
};

Diagnostic disagreement(const std::string& model, const std::string& conflict) {
    return Diagnostic::question("scores_disagree",
                                cat("The scores and the predictions", model.empty() ? "" : cat(" of ", inQuotes(model)),
                                    " disagree: ", conflict, "."),
                                {"Check that both are from the same run."});
}

/// The study with only the models that pass.
template <typename Test>
Study withModelsThat(Study study, Test passes) {
    std::erase_if(study.models, [&](const Model& model) { return !passes(model); });
    return study;
}

/// Predictions give a loss as it is and a share as a fraction. Written scores may be negated, or in percent.
void takeUnitsOfPredictions(Study& study) {
    constexpr double percent = 100;
    for (std::size_t index = 0; index < study.metrics.size(); ++index) {
        Metric& metric = study.metrics[index];
        const std::string plainName = metric.kind.id;
        const bool isLoss = metric.kind.isNonNegativeLoss();
        const double unit = metric.kind.bounds.high == percent ? percent : 1;
        if (metric.kind.namedNegative || unit != 1) {
            const auto hasPlainName = [&](const Metric& other) {
                return metricKey(other.name) == metricKey(plainName);
            };
            if (plainName.empty() ||
                std::ranges::count_if(study.metrics, hasPlainName) > (hasPlainName(metric) ? 1 : 0)) {
                continue;
            }
            metric.rename(plainName);
            metric.rope /= unit;
        }

        const auto convert = [&](Cell& cell) {
            if (const std::optional<double> score = cell.number(); score && (isLoss || unit != 1)) {
                cell = Cell((isLoss ? std::abs(*score) : *score) / unit);
            }
        };
        for (Model& model : study.models) {
            convert(model.series[index].nonNested);
            for (Scores& scores : model.series[index].rows) {
                convert(scores.train);
                convert(scores.inner);
                convert(scores.outer);
            }
        }
    }
}

/// Predictions take the place of scores that had no name, which would leave an empty metric in the lead. It takes the
/// name of the measure that gave those scores, or else, if none of them stays, that of the first.
void nameUnnamedMetric(Study& study, const Study& newer, std::string name) {
    const std::optional<std::size_t> unnamed = indexOf(study.metrics, std::string(), &Metric::name);
    const auto losesThem = [&](const Model& model) {
        const std::optional<std::size_t> other = counterpartOf(study, model, newer);
        return !hasScores(model.series[*unnamed]) || (other && followsFromRows(newer.models[*other]));
    };
    if (unnamed && name.empty() && hasPredictions(newer) && std::ranges::all_of(study.models, losesThem)) {
        name = newer.metrics.front().name;
    }
    if (unnamed && !contains(study.metrics, name, &Metric::name)) {
        study.metrics[*unnamed].rename(name);
    }
}

Joined joinedWith(Study newer, Study& study) {
    std::optional<Diagnostic> doubt;
    std::string nameOfUnnamed;
    for (std::size_t index = 0; index < newer.models.size(); ++index) {
        const std::optional<std::size_t> namesake = counterpartOf(newer, newer.models[index], study);
        if (!namesake || !std::ranges::any_of(study.models[*namesake].series, hasScores)) {
            continue;
        }
        const Model& old = study.models[*namesake];
        std::optional<std::string> conflict;
        if (followsFromRows(newer.models[index])) {
            // Predictions that differ from the old ones are simply newer.
            ScoreJoiner joiner(newer, study);
            conflict = joiner.join(index, old);
            nameOfUnnamed = nameOfUnnamed.empty() ? joiner.nameOfUnnamed() : nameOfUnnamed;
            conflict = old.predictions ? std::nullopt : conflict;
        } else if (followsFromRows(old)) {
            Study both = studyOfPredictions({Model{.name = newer.models[index].name, .predictions = old.predictions}});
            setThreshold(both, study.settings.threshold);
            conflict = ScoreJoiner(both, newer).join(0, newer.models[index]);
            if (!conflict) {
                const std::string name = newer.models[index].name;
                newer = orRefuse(withModelsReplaced(std::move(newer), std::move(both), {index, 0}));
                newer.models[index].name = name;
            }
        }
        doubt = conflict && !doubt ? disagreement(old.name, *conflict) : doubt;
    }
    nameUnnamedMetric(study, newer, nameOfUnnamed);
    // New scores of no name that have joined their predictions leave their own metric empty.
    if (const auto unnamed = indexOf(newer.metrics, std::string(), &Metric::name);
        unnamed && newer.metrics.size() > 1 &&
        std::ranges::none_of(newer.models, [&](const Model& model) { return hasScores(model.series[*unnamed]); })) {
        removeMetric(newer, *unnamed);
    }
    return {std::move(newer), std::move(doubt)};
}

} // namespace

Result<Joined> withNewResults(Study study, Study newer) {
    if (study.run) {
        return Diagnostic::refusal("conflicting_options",
                                   "The study was made by a run, so its scores change only with its plan.",
                                   {"Run it again."});
    }
    if (newer.models.front().name.empty() && study.models.size() > 1) {
        return Diagnostic::refusal(codes::unknownName, "The new scores do not say which model they are of.",
                                   {"Name the model in the file, or the file after the model."});
    }
    if (hasPredictions(study) || hasPredictions(newer)) {
        takeUnitsOfPredictions(study);
        takeUnitsOfPredictions(newer);
    }
    return attempt([&] {
        Joined joined = joinedWith(std::move(newer), study);
        const Study& all = joined.study;
        const auto isKnown = [&](const Model& model) { return counterpartOf(all, model, study).has_value(); };
        Study known = withModelsThat(all, isKnown);
        Study others = withModelsThat(all, std::not_fn(isKnown));
        if (!known.models.empty()) {
            study = orRefuse(withModelsReplaced(std::move(study), std::move(known), {}));
            others.reading = {};
        }
        if (!others.models.empty()) {
            study = orRefuse(withModelsAdded(std::move(study), std::move(others), {}));
        }
        return Joined{std::move(study), std::move(joined.doubt)};
    });
}

} // namespace ncv::inline study
