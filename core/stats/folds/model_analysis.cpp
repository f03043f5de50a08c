#include "core/stats/folds/model_analysis.h"

#include "core/stats/folds/fold_checks.h"
#include "core/stats/folds/orientation.h"
#include "core/stats/folds/recommended.h"
#include "core/stats/folds/same_splits.h"
#include "core/study/cell.h"
#include "core/study/data_sets.h"
#include "core/study/predictions/fold_scores.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace ncv::inline stats {
namespace {

/// How many scores of a series have one sign, and where the first is.
struct SignCount {
    std::size_t count = 0;
    StudyCell first;

    void add(StudyCell cell) {
        if (count++ == 0) {
            first = cell;
        }
    }
};

/// Adds invalid cells and mixed signs to `faults`. True if the scores are a negated loss.
bool inspectScores(const Study& study, SeriesId id, SignRule rule, std::vector<Fault>& faults) {
    const Model& model = study.models[id.model];
    SignCount positive;
    SignCount negative;
    for (std::size_t row = 0; row < model.folds.size(); ++row) {
        for (const Field field : {Field::Outer, Field::Inner, Field::Train}) {
            const StudyCell place{id.model, id.metric, row, field};
            const Cell& cell = cellAt(model, id.metric, row, field);
            const double value = cell.number().value_or(0);
            if (cell.isInvalid()) {
                faults.push_back({Fault::Kind::InvalidCell, place});
            } else if (value > 0) {
                positive.add(place);
            } else if (value < 0) {
                negative.add(place);
            }
        }
    }
    if (rule != SignRule::TurnIfNegative) {
        return rule == SignRule::Turn;
    }
    if (positive.count > 0 && negative.count > 0) {
        const SignCount& rarer = positive.count < negative.count ? positive : negative;
        faults.push_back({Fault::Kind::MixedSigns, rarer.first});
        return false;
    }
    return negative.count > 0;
}

std::vector<FoldValues> valuesOfFolds(const Model& model, std::size_t metric, bool negated) {
    const auto oriented = [&](const Cell& cell) {
        const auto value = cell.number();
        return value && negated ? std::optional(0.0 - *value) : value; // Unlike -0.0, this gives no "−0".
    };
    std::vector<FoldValues> folds;
    folds.reserve(model.folds.size());
    for (std::size_t row = 0; row < model.folds.size(); ++row) {
        const Scores& scores = model.series[metric].rows[row];
        folds.push_back(
            {model.folds[row].size.number(), oriented(scores.train), oriented(scores.inner), oriented(scores.outer)});
    }
    return folds;
}

/// A loss has only one possible sign, so the user may give this score either way.
std::optional<double> orientedNonNested(std::optional<double> score, SignRule rule) {
    if (!score || rule == SignRule::AsEntered) {
        return score;
    }
    return rule == SignRule::Turn ? -*score : std::abs(*score);
}

/// Known only for the program's own runs.
std::optional<double> rarerClassRowsOf(const Study& study, const Model& model) {
    if (!study.run || !study.run->positiveRows || !model.fitting) {
        return std::nullopt;
    }
    const auto positives = static_cast<double>(*study.run->positiveRows);
    const double rarer = std::min(positives, static_cast<double>(study.run->rows) - positives);
    return rarer > 0 ? std::optional(rarer) : std::nullopt;
}

void withhold(Summary& summary, const Fault& fault) {
    constexpr Absence why = Absence::InvalidCell;
    if (fault.kind == Fault::Kind::InvalidNonNested) {
        summary.nonNested = summary.nonNestedGap = why;
    } else if (fault.cell.field == Field::Outer || fault.kind == Fault::Kind::MixedSigns) {
        summary = Summary::absent(why);
    } else if (fault.cell.field == Field::Inner) {
        summary.innerMean = summary.optimismGap = why;
    } else {
        summary.trainMean = summary.trainGap = why;
    }
}

void estimateFromRows(ModelAnalysis& result, const PooledModel& pooled, const Metric& metric) {
    const std::optional<Measure> measure = measureNamed(metric.name, pooled.predictions().task());
    const PooledFigure* figure = measure ? pooled.find(*measure) : nullptr;
    if (figure != nullptr && figure->value) {
        result.rows = RowBasis{pooled.inputs, *measure};
        result.summary.method = Method::Rows;
        result.summary.estimate = *figure->value;
        result.summary.recommended = figure->interval ? Maybe(*figure->interval) : Absence::NoSpread;
    }
}

/// Only the outer scores follow a moved threshold. The others stay at the usual one, so no gap to them means anything.
bool isAtMovedThreshold(const Study& study, SeriesId id) {
    const Shared<Predictions>& predictions = study.models[id.model].predictions;
    const std::optional<Measure> measure = measureNamed(study.metrics[id.metric].name, Task::Binary);
    return study.settings.threshold && predictions && predictions->task() == Task::Binary &&
           predictions->output == OutputKind::Probabilities && measure && countsClasses(*measure);
}

/// A repeat that waits for its scores has resampled nothing. At least 1.
std::size_t scoredRepeats(const Model& model, std::size_t metric) {
    std::set<std::string_view> repeats;
    for (std::size_t row = 0; row < model.folds.size(); ++row) {
        if (!model.series[metric].rows[row].outer.isEmpty()) {
            repeats.insert(model.folds[row].repeat);
        }
    }
    return std::max<std::size_t>(repeats.size(), 1);
}

/// Copies of one run then change nothing.
void averageOverSeeds(ModelAnalysis& result, const Model& model, SummaryOptions options) {
    const SeedGrid grid(model.folds, result.folds);
    if (!grid.hasRepeats()) {
        return;
    }
    result.repeatsOfRows = options.repeatsOfRows = 1;
    result.seeds = Seeds{grid.splitOfRow(), grid.sdAmongSeeds()};
    const Summary averaged = summarise(grid.meansOfFolds(), options);
    result.summary.estimate = averaged.estimate;
    result.summary.recommended = averaged.recommended;
}

} // namespace

bool mayHaveSeeds(const Study& study, const ModelAnalysis& model) {
    return model.summary.mean && !model.rows && !study.models[model.model].fitting && model.shape.repeats > 1 &&
           model.shape.folds > 1;
}

ModelAnalysis analyseModel(const Study& study, SeriesId id, const ModelContext& context) {
    const Shape shape = context.shape;
    SummaryOptions options = context.options;
    const Model& model = study.models[id.model];
    ModelAnalysis result{.model = id.model,
                         .name =
                             study.dataSets.size() > 1 ? ownModelName(study, id.model) : modelTitle(study, id.model),
                         .shape = shape};
    result.testTrainRatio = testTrainRatio(study.settings, shape);
    result.repeatsOfRows = std::min(repeatsOfRows(study.settings, shape), scoredRepeats(model, id.metric));
    const SignRule signRule = signRuleOf(study.metrics[id.metric], options.direction);
    result.negated = inspectScores(study, id, signRule, result.faults);
    result.folds = valuesOfFolds(model, id.metric, result.negated);

    const bool hasTwoThresholds = isAtMovedThreshold(study, id);
    for (FoldValues& fold : result.folds) {
        fold = hasTwoThresholds ? FoldValues{.size = fold.size, .outer = fold.outer} : fold;
    }

    const Cell& nonNestedCell = model.series[id.metric].nonNested;
    if (nonNestedCell.isInvalid()) {
        result.faults.push_back({Fault::Kind::InvalidNonNested, {id.model, id.metric}});
    }
    options.nonNested = hasTwoThresholds ? std::nullopt : orientedNonNested(nonNestedCell.number(), signRule);
    options.testTrainRatio = result.testTrainRatio;
    options.repeatsOfRows = result.repeatsOfRows;
    options.rows = rowsInAll(result, study.settings.testTrainRatio);
    options.rarerClassRows = rarerClassRowsOf(study, model);
    result.summary = summarise(result.folds, options);

    for (const Fault& fault : result.faults) {
        withhold(result.summary, fault);
    }
    result.isBaseline = model.fitting && model.fitting->isBaseline();
    if (context.pooled != nullptr && hasOwnRows(model) && result.summary.mean && !result.negated) {
        estimateFromRows(result, *context.pooled, study.metrics[id.metric]);
    }
    if (context.hasSameSplits && mayHaveSeeds(study, result)) {
        averageOverSeeds(result, model, options);
    }
    if (std::ranges::any_of(model.folds, [](const Fold& fold) { return fold.size.isInvalid(); })) {
        result.summary.weightedMean = Absence::InvalidCell;
        if (result.summary.recommended && countsRows(options.kind)) {
            result.summary.recommended = Absence::InvalidCell;
        }
    }
    result.summary.fits = countFits(model.folds.size(), study.settings.innerFolds, model.candidates);
    return result;
}

std::vector<Fault> faultsInFolds(const Study& study, std::size_t model) {
    const std::vector<Fold>& folds = study.models[model].folds;
    std::vector<Fault> faults;
    for (std::size_t row = 0; row < folds.size(); ++row) {
        if (folds[row].size.isInvalid()) {
            faults.push_back({Fault::Kind::InvalidCell, {model, 0, row, Field::Size}});
        }
    }
    for (const std::size_t row : repeatedRows(folds)) {
        faults.push_back({Fault::Kind::RepeatedLabel, {model, 0, row, Field::Fold}});
    }
    return faults;
}

} // namespace ncv::inline stats
