#include "core/stats/analysis.h"

#include "core/base/ranges.h"
#include "core/stats/folds/orientation.h"
#include "core/stats/folds/same_splits.h"
#include "core/stats/pairs.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/predictions/fold_scores.h"

#include <algorithm>
#include <set>
#include <utility>

namespace ncv::inline stats {
namespace {

/// Scores that are shown with their negation must not carry the name and the bounds of the loss itself.
void describeAsNegated(MetricAnalysis& result, const Metric& metric, const DataSet& dataSet) {
    if (result.direction == Direction::Higher) {
        result.kind.bounds = {};
    }
    if (metric.kind.namedNegative) {
        result.name = withDataSet(metric.name, dataSet);
        result.label = result.name;
    }
}

/// Everything but the models and their comparisons.
MetricAnalysis describeMetric(const Study& study, std::size_t dataSet, std::size_t index) {
    const Metric& metric = study.metrics[index];
    MetricAnalysis result{.dataSet = dataSet,
                          .metric = index,
                          .name = plainMetricName(withDataSet(metric.name, study.dataSets[dataSet])),
                          .label = withDataSet(metricLabel(metric.name), study.dataSets[dataSet]),
                          .kind = metric.kind};
    const ScoreOrientation orientation = orientationOf(study, dataSet, index);
    result.direction = orientation.direction;
    result.directionAssumed = orientation.isAssumed;
    if (orientation.keepsNegation) {
        describeAsNegated(result, metric, study.dataSets[dataSet]);
    }
    return result;
}

void updateDesigns(Analysis& analysis, const Study& study, const Change& change) {
    analysis.designs.resize(study.models.size());
    for (std::size_t model = 0; model < study.models.size(); ++model) {
        if (change.everything || change.foldsOfModels.contains(model)) {
            analysis.designs[model] = {shapeOf(study.models[model].folds), faultsInFolds(study, model)};
        }
    }
    analysis.pairing = Shared(study.models.size() > 1 ? Pairing(study) : Pairing());
}

/// An estimate from rows has but one interval, since the others are of the folds' mean.
IntervalKind intervalOf(const Study& study) {
    return hasPredictions(study) ? IntervalKind::Recommended
                                 : study.settings.headline.value_or(IntervalKind::Recommended);
}

PairSettings pairSettingsOf(const MetricAnalysis& metric, const Study& study, const Analysis& analysis) {
    PairSettings settings{
        .pairing = analysis.pairing, .level = analysis.confidence.level, .rope = study.metrics[metric.metric].rope};
    for (const ModelAnalysis& model : metric.models) {
        const std::vector<Fault>& faults = analysis.designs[model.model].faults;
        settings.repeatsLabel.push_back(contains(faults, Fault::Kind::RepeatedLabel, &Fault::kind));
    }
    return settings;
}

bool hasSameSplits(const MetricAnalysis& metric, const Study& study) {
    std::vector<SeedGrid> grids;
    for (const ModelAnalysis& model : metric.models) {
        if (mayHaveSeeds(study, model)) {
            grids.emplace_back(study.models[model.model].folds, model.folds);
        }
    }
    std::erase_if(grids, [](const SeedGrid& grid) { return !grid.hasRepeats(); });
    return !grids.empty() && (study.settings.sameSplits ? *study.settings.sameSplits : showSameSplits(grids));
}

/// Analyses one metric on one data set, taking over from `before` what the change has left alone.
MetricAnalysis analyseMetric(const Study& study, const Analysis& analysis, MetricAnalysis before,
                             const Change& change) {
    MetricAnalysis metric = describeMetric(study, before.dataSet, before.metric);
    // One negative score can turn the direction, and with it every model's gaps.
    const bool sameOrientation = metric.direction == before.direction && metric.kind == before.kind;
    metric.hasSameSplits = before.hasSameSplits;
    const auto analyseAnew = [&](std::size_t model) {
        return analyseModel(study, {model, metric.metric},
                            {{.direction = metric.direction, .confidence = analysis.confidence, .kind = metric.kind},
                             analysis.designs[model].shape,
                             analysis.pooled.find(model),
                             metric.hasSameSplits});
    };
    std::vector<bool> isUnchanged;
    for (std::size_t model = 0; model < study.models.size(); ++model) {
        const SeriesId id{model, metric.metric};
        if (study.models[model].dataSet != metric.dataSet || !hasScores(study.models[model].series[id.metric])) {
            continue;
        }
        const auto old = std::ranges::find(before.models, model, &ModelAnalysis::model);
        isUnchanged.push_back(old != before.models.end() && sameOrientation && !change.touches(id));
        metric.models.push_back(isUnchanged.back() ? std::move(*old) : analyseAnew(model));
    }
    if (hasSameSplits(metric, study) != metric.hasSameSplits) {
        metric.hasSameSplits = !metric.hasSameSplits;
        isUnchanged.assign(isUnchanged.size(), false);
        for (ModelAnalysis& model : metric.models) {
            model = analyseAnew(model.model);
        }
    }
    metric.ranking = rankModels(metric);

    // The labels of one model can change how the others are paired.
    const bool samePairs =
        change.foldsOfModels.empty() &&
        std::ranges::equal(metric.models, before.models, {}, &ModelAnalysis::model, &ModelAnalysis::model);
    metric.pairs = PairComparisons(pairSettingsOf(metric, study, analysis));
    if (samePairs) {
        metric.pairs.takeOver(std::move(before.pairs), metric, isUnchanged);
    }
    return metric;
}

bool isTouched(const MetricAnalysis& metric, const Study& study, const Change& change) {
    if (change.everything || change.metrics.contains(metric.metric) || !change.foldsOfModels.empty()) {
        return true;
    }
    return std::ranges::any_of(change.series, [&](SeriesId id) {
        return id.metric == metric.metric && study.models[id.model].dataSet == metric.dataSet;
    });
}

/// Compares the models across data sets again on the `touched` metrics.
void updateAcross(Analysis& analysis, const Study& study, const std::set<std::size_t>& touched) {
    std::erase_if(analysis.across, [&](const AcrossDataSets& across) { return touched.contains(across.metric); });
    for (const std::size_t metric : touched) {
        appendIfAny(analysis.across, compareAcrossDataSets(study, analysis, metric));
    }
    std::ranges::sort(analysis.across, {}, &AcrossDataSets::metric);
}

std::vector<Fault> allFaults(const Analysis& analysis) {
    std::vector<Fault> faults;
    for (const FoldDesign& design : analysis.designs) {
        append(faults, design.faults);
    }
    for (const MetricAnalysis& metric : analysis.metrics) {
        for (const ModelAnalysis& model : metric.models) {
            append(faults, model.faults);
        }
    }
    return faults;
}

} // namespace

const ModelAnalysis* MetricAnalysis::find(std::size_t model) const {
    return itemWith(models, model, &ModelAnalysis::model);
}

Comparison MetricAnalysis::comparison(std::size_t a, std::size_t b) const {
    const Comparison& stored = comparisons()[indexOfPair(a, b, models.size())];
    return a < b ? stored : stored.reversed();
}

const AcrossDataSets* Analysis::acrossOf(std::size_t metric) const {
    return itemWith(across, metric, &AcrossDataSets::metric);
}

const MetricAnalysis& Analysis::of(const Study& study, SeriesId id) const {
    return metrics[study.models[id.model].dataSet * study.metrics.size() + id.metric];
}

Analysis analyse(const Study& study) {
    Analysis analysis;
    reanalyse(analysis, study, Change::ofEverything());
    return analysis;
}

void reanalyse(Analysis& analysis, const Study& study, const Change& change) {
    if (!change.touchesFigures()) {
        return;
    }
    if (change.everything) {
        const Confidence confidence = confidenceOf(study.settings);
        analysis = {.confidence = confidence,
                    .interval = intervalOf(study),
                    .pooled = poolPredictions(study, confidence, analysis.pooled)};
        for (std::size_t dataSet = 0; dataSet < study.dataSets.size(); ++dataSet) {
            for (std::size_t metric = 0; metric < study.metrics.size(); ++metric) {
                analysis.metrics.push_back({.dataSet = dataSet, .metric = metric});
            }
        }
    }
    if (change.everything || !change.foldsOfModels.empty()) {
        updateDesigns(analysis, study, change);
    }
    std::set<std::size_t> touched;
    for (MetricAnalysis& metric : analysis.metrics) {
        if (isTouched(metric, study, change)) {
            touched.insert(metric.metric);
            metric = analyseMetric(study, analysis, std::move(metric), change);
        }
    }
    updateAcross(analysis, study, touched);
    analysis.faults = allFaults(analysis);
}

} // namespace ncv::inline stats
