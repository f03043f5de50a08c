#include "core/stats/folds/orientation.h"

#include "core/study/metrics/catalogue.h"

namespace ncv::inline stats {
namespace {

struct OuterSigns {
    bool hasNegative = false;
    bool hasPositive = false;

    bool areNegative() const { return hasNegative && !hasPositive; }
};

OuterSigns outerSignsOf(const Study& study, std::size_t dataSet, std::size_t metric) {
    OuterSigns signs;
    for (const Model& model : study.models) {
        if (model.dataSet != dataSet) {
            continue;
        }
        for (const Scores& row : model.series[metric].rows) {
            const double score = row.outer.number().value_or(0);
            signs.hasNegative = signs.hasNegative || score < 0;
            signs.hasPositive = signs.hasPositive || score > 0;
        }
    }
    return signs;
}

/// For a metric without a direction: that of the entry which its name resembles, unless its signs tell otherwise.
Direction likelyDirection(const MetricKind& kind, OuterSigns signs) {
    const MetricKind resembled = metricKindWithId(kind.id);
    if (resembled.isNonNegativeLoss() && signs.hasNegative && signs.hasPositive) {
        return Direction::Higher;
    }
    // "neg_auc", as it is handed to a minimiser.
    if (resembled.direction == Direction::Higher && resembled.bounds.low == 0 && signs.areNegative()) {
        return Direction::Lower;
    }
    return resembled.direction.value_or(Direction::Higher);
}

} // namespace

ScoreOrientation orientationOf(const Study& study, std::size_t dataSet, std::size_t metric) {
    const MetricKind& kind = study.metrics[metric].kind;
    const OuterSigns signs = outerSignsOf(study, dataSet, metric);
    if (const auto chosen = study.metrics[metric].chosenDirection) {
        const bool looksNegated = kind.isNonNegativeLoss() ? signs.hasNegative : kind.namedNegative;
        return {.direction = *chosen, .keepsNegation = looksNegated && chosen == Direction::Higher};
    }

    if (kind.namedNegative && !kind.isNonNegativeLoss()) {
        // The name alone is too little: "negative_rate" is no negated loss.
        const bool isNegated = signs.areNegative() || (signs.hasNegative && kind.direction == Direction::Lower);
        if (isNegated) {
            return {.direction = Direction::Lower};
        }
        return {.direction = Direction::Higher, .isAssumed = true, .keepsNegation = true};
    }
    if (kind.direction) {
        return {.direction = *kind.direction};
    }
    return {.direction = likelyDirection(kind, signs), .isAssumed = true};
}

SignRule signRuleOf(const Metric& metric, Direction direction) {
    const MetricKind& kind = metric.kind;
    // A loss that is turned back is best when low, so choosing higher is how the user keeps the signs.
    if (direction == Direction::Higher) {
        return SignRule::AsEntered;
    }
    if (metric.chosenDirection) {
        return kind.isNonNegativeLoss() || kind.namedNegative ? SignRule::TurnIfNegative : SignRule::AsEntered;
    }
    const bool resemblesNonNegativeLoss = !kind.direction && metricKindWithId(kind.id).isNonNegativeLoss();
    if (kind.isNonNegativeLoss() || resemblesNonNegativeLoss) {
        return SignRule::TurnIfNegative;
    }
    return kind.namedNegative ? SignRule::Turn : SignRule::AsEntered;
}

} // namespace ncv::inline stats
