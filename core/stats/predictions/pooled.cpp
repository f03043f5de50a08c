#include "core/stats/predictions/pooled.h"

#include "core/base/ranges.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ncv::inline stats {
namespace {

PooledAbsence absenceOf(Measure measure, const Predictions& predictions) {
    if (!canMeasure(measure, predictions)) {
        return ranksRows(measure) ? PooledAbsence::NeedsScores : PooledAbsence::NeedsProbabilities;
    }
    if (predictions.task() == Task::Survival) {
        return PooledAbsence::NoSuchRows;
    }
    if (ranksRows(measure)) {
        return PooledAbsence::NeedsBothClasses;
    }
    if (countsClasses(measure)) {
        return PooledAbsence::NoSuchRows;
    }
    return measure == Measure::R2 ? PooledAbsence::NoSpread : PooledAbsence::NoFiniteFit;
}

std::vector<Measure> measuresFor(const Study& study, Task task) {
    std::vector<Measure> measures = measuresOf(task);
    for (const Metric& metric : study.metrics) {
        if (const auto measure = measureNamed(metric.name, task); measure && !contains(measures, *measure)) {
            measures.push_back(*measure);
        }
    }
    return measures;
}

/// Whether the two inputs differ at most in the threshold, which moves only the figures that count classes.
bool haveSameRows(RowInputs a, const RowInputs& b) {
    a.threshold = b.threshold;
    return a == b;
}

PooledModel withThreshold(PooledModel model, const RowInputs& inputs) {
    const RowRule rule(inputs);
    model.inputs = inputs;
    model.confusion = model.confusionAt(inputs.threshold);
    for (PooledFigure& figure : model.figures) {
        figure = countsClasses(figure.measure) ? figureBy(rule, model.predictions(), figure.measure) : figure;
    }
    return model;
}

void poolClasses(PooledModel& model) {
    const Predictions& predictions = model.predictions();
    RowList all(predictions.rows->size());
    std::iota(all.begin(), all.end(), 0);
    const MeasuredRows measured{predictions, all, model.inputs.threshold};

    model.confusion = measured.confusion();
    for (std::size_t truth = 0; truth < model.confusion.classes(); ++truth) {
        for (std::size_t predicted = 0; predicted < model.confusion.classes(); ++predicted) {
            model.confusion.at(truth, predicted) /= static_cast<double>(model.repeats);
        }
    }
    if (predictions.task() == Task::Binary && predictions.hasScores()) {
        model.ranking = Shared(rankingOf(predictions, all));
    }
    if (predictions.output == OutputKind::Probabilities) {
        const double worstLoss = -std::log(clippedProbability(0));
        model.clippedRows = std::ranges::count_if(
            all, [&](RowIndex row) { return measured.lossOf(Measure::LogLoss, row) >= worstLoss; });
    }
}

} // namespace

PooledModel poolModel(std::size_t index, const RowInputs& inputs, const std::vector<Measure>& measures) {
    const RowRule rule(inputs);
    PooledModel model{index, inputs, rule.rows(), rule.units(), rule.repeats()};
    if (model.predictions().rows->areClasses()) {
        poolClasses(model);
    }
    for (const Measure measure : measures) {
        model.figures.push_back(figureBy(rule, model.predictions(), measure));
    }
    return model;
}

const PooledModel* EvaluationSet::find(std::size_t model) const {
    return itemWith(models, model, &PooledModel::model);
}

PooledFigure figureBy(const RowRule& rule, const Predictions& predictions, Measure measure, std::size_t positive) {
    const bool needsRanking = (ranksRows(measure) || measure == Measure::CalibrationSlope) && predictions.hasScores();
    if (needsRanking && predictions.rows->hasOneClassPerFold()) {
        return {.measure = measure, .reason = PooledAbsence::OneClassPerFold};
    }
    const std::optional<RowSample> sample = rule.sampleOf(measure, positive);
    if (needsRanking && rule.scoresOnlyFolds()) {
        return {.measure = measure,
                .value = sample && ranksRows(measure) ? std::optional(sample->estimate) : std::nullopt,
                .reason = PooledAbsence::NoRanking};
    }
    if (!sample) {
        return {.measure = measure, .reason = absenceOf(measure, predictions)};
    }
    return {measure, inOwnUnits(sample->estimate, measure), rule.intervalAbout(sample->estimate, *sample),
            inOwnUnits(sample->pooled, measure), rule.intervalAbout(sample->pooled, *sample)};
}

const PooledFigure* PooledModel::find(Measure measure) const {
    return itemWith(figures, measure, &PooledFigure::measure);
}

const PooledFigure& PooledModel::leading() const {
    const auto found =
        std::ranges::find_if(figures, [](const PooledFigure& figure) { return figure.value.has_value(); });
    return found == figures.end() ? figures.front() : *found;
}

Confusion PooledModel::confusionAt(double threshold) const {
    const Ranking::Step called = ranking->above(predictions().cutFor(threshold));
    const auto count = static_cast<double>(repeats);
    Confusion counts(2);
    counts.at(0, 0) = (ranking->negatives() - called.negatives) / count;
    counts.at(0, 1) = called.negatives / count;
    counts.at(1, 0) = (ranking->positives() - called.positives) / count;
    counts.at(1, 1) = called.positives / count;
    return counts;
}

PooledModel PooledModel::atThreshold(double threshold) const {
    PooledModel moved = *this;
    moved.inputs.threshold = threshold;
    moved.confusion = confusionAt(threshold);
    for (PooledFigure& figure : moved.figures) {
        if (countsClasses(figure.measure)) {
            figure = {.measure = figure.measure, .value = measureIn(moved.confusion, figure.measure)};
        }
    }
    return moved;
}

const PooledModel* PooledAnalysis::find(std::size_t model) const {
    return itemWith(models, model, &PooledModel::model);
}

PooledAnalysis poolPredictions(const Study& study, Confidence confidence, const PooledAnalysis& before) {
    PooledAnalysis analysis;
    for (std::size_t index = 0; index < study.models.size(); ++index) {
        const Model& model = study.models[index];
        if (!model.predictions) {
            continue;
        }
        const RowInputs inputs{model.predictions, study.settings.thresholdInUse(), confidence.level,
                               model.predictionsAreOfRun && study.run && !study.run->roles().time.empty()};
        const std::vector<Measure> measures = measuresFor(study, model.predictions->task());
        const PooledModel* old = before.find(index);
        const bool holds = old != nullptr && haveSameRows(old->inputs, inputs) &&
                           std::ranges::equal(old->figures, measures, {}, &PooledFigure::measure);
        if (holds && old->inputs == inputs) {
            analysis.models.push_back(*old);
        } else {
            analysis.models.push_back(holds && old->ranking ? withThreshold(*old, inputs)
                                                            : poolModel(index, inputs, measures));
        }
    }

    analysis.subgroups = analysis.models == before.models ? before.subgroups : subgroupsOf(study, analysis.models);
    analysis.validations = validationsOf(study, analysis.models);
    return analysis;
}

} // namespace ncv::inline stats
