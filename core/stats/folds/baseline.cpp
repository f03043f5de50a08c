#include "core/stats/folds/baseline.h"

#include "core/base/text.h"
#include "core/stats/folds/comparison.h"
#include "core/stats/folds/recommended.h"
#include "core/stats/folds/summary.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/metrics/metric.h"
#include "core/study/plan/run_record.h"

#include <algorithm>
#include <cmath>
#include <string>

namespace ncv::inline stats {
namespace {

Guess guessOfRun(const RunRecord& run) {
    if (!run.outcome.isClasses()) {
        return Guess::Mean;
    }
    return isOneOf(run.metric, "log_loss|brier") ? Guess::ClassShares : Guess::MajorityClass;
}

/// The guess and its score, with the standing yet to be found.
std::optional<BaselineCheck> knownBaseline(const Study& study, const MetricAnalysis& metric,
                                           const ModelAnalysis& model) {
    const std::string& id = metric.kind.id;
    if (metric.direction == Direction::Higher) {
        if (id == "r2") {
            return BaselineCheck{Guess::Mean, 0};
        }
        if (isOneOf(id, "mcc|kappa|qwk|youden")) {
            return BaselineCheck{Guess::Chance, 0};
        }
        const std::optional<double> full = fullScoreOf(metric.kind, model.summary);
        if (full && isOneOf(id, "rocauc|auc|cindex")) {
            return BaselineCheck{Guess::Chance, *full / 2};
        }
    }

    const std::optional<Fitting>& fitting = study.models[model.model].fitting;
    const bool isAsRun = study.run && fitting && !fitting->edited && id == metricKindOf(study.run->metric).id;
    if (isAsRun && study.run->baselineScore) {
        // The baseline's own estimate is the one that the report prints.
        const auto baseline = std::ranges::find_if(metric.models, &ModelAnalysis::isBaseline);
        const bool isListed = baseline != metric.models.end() && baseline->summary.estimate;
        return BaselineCheck{guessOfRun(*study.run),
                             isListed ? *baseline->summary.estimate : *study.run->baselineScore};
    }
    return std::nullopt;
}

/// The test of the model against the baseline, if the study has that as a model too.
std::optional<TTest> testAgainstBaseline(const MetricAnalysis& metric, const ModelAnalysis& model) {
    const auto baseline = std::ranges::find_if(metric.models, &ModelAnalysis::isBaseline);
    if (baseline == metric.models.end()) {
        return std::nullopt;
    }
    return metric.comparison(metric.indexOf(model), metric.indexOf(*baseline)).recommended;
}

} // namespace

std::optional<BaselineCheck> checkAgainstBaseline(const Study& study, const Analysis& analysis,
                                                  const MetricAnalysis& metric, const ModelAnalysis& model) {
    if (!model.summary.mean || model.isBaseline) {
        return std::nullopt;
    }
    std::optional<BaselineCheck> check = knownBaseline(study, metric, model);
    if (!check) {
        return std::nullopt;
    }

    // A model that always predicts the majority class scores as the baseline does, but for the order of summing.
    const double roundingError = 1e-12 * std::abs(check->score);
    if (signOf(metric.direction) * (*model.summary.estimate - check->score) <= roundingError) {
        const auto isWorse = [&](double score) {
            return signOf(metric.direction) * (score - check->score) < -roundingError;
        };
        const Maybe<Interval>& interval = model.summary.recommended;
        const bool isClear = interval ? isWorse(interval->low) && isWorse(interval->high)
                                      : model.summary.sd.value == 0 && isWorse(*model.summary.estimate);
        check->standing = isClear ? Standing::Worse : Standing::NoBetter;
        return check;
    }

    bool isInDoubt = false;
    if (const std::optional<TTest> test = testAgainstBaseline(metric, model)) {
        isInDoubt = test->pHolm >= 1 - analysis.confidence.level;
    } else if (const Maybe<Interval>& interval = model.summary.interval(analysis.interval)) {
        isInDoubt = interval->low <= check->score && check->score <= interval->high;
    }
    check->standing = isInDoubt ? Standing::NotShownBetter : Standing::Better;
    return check;
}

} // namespace ncv::inline stats
