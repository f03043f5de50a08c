#include "core/stats/analysis.h"

#include "core/stats/pairing.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace ncv {
namespace {

constexpr std::array scoreFields{Field::Outer, Field::Inner, Field::Train};

struct Place {
    std::size_t row = 0;
    Field field = Field::Outer;
};

/// How many scores of a series have one sign, and where the first is.
struct SignCount {
    std::size_t count = 0;
    Place first;

    void add(Place place) {
        if (count++ == 0) {
            first = place;
        }
    }
};

/// Analyses one model on one metric, adding what is wrong with it to `problems`.
class SeriesAnalyser {
public:
    SeriesAnalyser(const Study& study, SeriesId id, const MetricTraits& traits, std::vector<Problem>& problems)
        : study_(study), id_(id), model_(study.models[id.model]), traits_(traits), problems_(problems) {}

    ModelAnalysis analyse(Shape shape, Direction direction, Confidence confidence) {
        ModelAnalysis result{.model = id_.model, .name = modelName(study_, id_.model), .shape = shape};
        result.testTrainRatio = testTrainRatio(study_.settings, shape);
        const std::size_t firstProblem = problems_.size();
        result.negated = inspect();
        result.folds = values(result.negated);
        const Cell& nonNested = model_.series[id_.metric].nonNested;
        if (nonNested.isInvalid()) {
            problems_.push_back({Problem::Kind::InvalidNonNested, id_});
        }
        result.summary = summarise(result.folds, {direction, confidence, result.testTrainRatio,
                                                  orientedNonNested(nonNested.number(), result.negated)});
        for (const Problem& problem : std::span(problems_).subspan(firstProblem)) {
            withhold(result.summary, problem);
        }
        if (std::ranges::any_of(model_.folds, [](const Fold& fold) { return fold.size.isInvalid(); })) {
            result.summary.weightedMean = Absence::InvalidCell;
        }
        result.summary.fits = countFits(model_.folds.size(), study_.settings.innerFolds, model_.candidates);
        return result;
    }

private:
    /// Finds invalid cells and mixed signs. True if the scores are a negated loss.
    bool inspect() {
        SignCount positive;
        SignCount negative;
        for (std::size_t row = 0; row < model_.folds.size(); ++row) {
            for (const Field field : scoreFields) {
                const Cell& cell = cellAt(model_, id_.metric, row, field);
                const double value = cell.number().value_or(0);
                if (cell.isInvalid()) {
                    problems_.push_back({Problem::Kind::InvalidCell, id_, row, field});
                } else if (value != 0) {
                    (value > 0 ? positive : negative).add({row, field});
                }
            }
        }
        if (!traits_.isNonNegativeLoss()) {
            return traits_.namedNegative;
        }
        if (positive.count > 0 && negative.count > 0) {
            const Place odd = positive.count < negative.count ? positive.first : negative.first;
            problems_.push_back({Problem::Kind::MixedSigns, id_, odd.row, odd.field});
            return false;
        }
        return negative.count > 0;
    }

    std::vector<FoldValues> values(bool negated) const {
        const auto oriented = [&](const Cell& cell) {
            const auto value = cell.number();
            return value && negated ? std::optional(0.0 - *value) : value;
        };
        std::vector<FoldValues> folds;
        folds.reserve(model_.folds.size());
        for (std::size_t row = 0; row < model_.folds.size(); ++row) {
            const Scores& scores = model_.series[id_.metric].rows[row];
            folds.push_back({model_.folds[row].size.number(), oriented(scores.train), oriented(scores.inner),
                             oriented(scores.outer)});
        }
        return folds;
    }

    /// A loss has only one possible sign, so the user may give this score either way.
    std::optional<double> orientedNonNested(std::optional<double> score, bool negated) const {
        if (score && traits_.isNonNegativeLoss()) {
            return std::abs(*score);
        }
        return score && negated ? std::optional(-*score) : score;
    }

    static void withhold(Summary& summary, const Problem& problem) {
        constexpr Absence why = Absence::InvalidCell;
        if (problem.kind == Problem::Kind::InvalidNonNested) {
            summary.nonNested = summary.nonNestedGap = why;
        } else if (problem.field == Field::Outer || problem.kind == Problem::Kind::MixedSigns) {
            summary = Summary::absent(why);
        } else if (problem.field == Field::Inner) {
            summary.innerMean = summary.optimismGap = why;
        } else {
            summary.trainMean = summary.trainGap = why;
        }
    }

    const Study& study_;
    SeriesId id_;
    const Model& model_;
    const MetricTraits& traits_;
    std::vector<Problem>& problems_;
};

void findFoldProblems(const Model& model, std::size_t index, std::vector<Problem>& problems) {
    for (std::size_t row = 0; row < model.folds.size(); ++row) {
        if (model.folds[row].size.isInvalid()) {
            problems.push_back({Problem::Kind::InvalidCell, {index, 0}, row, Field::Size});
        }
    }
    for (const std::size_t row : repeatedRows(model.folds)) {
        problems.push_back({Problem::Kind::RepeatedLabel, {index, 0}, row, Field::Fold});
    }
}

/// With a label given twice, there is no telling which fold pairs with which.
void withholdAmbiguousPairs(MetricAnalysis& metric, const std::vector<Problem>& problems) {
    std::set<std::size_t> ambiguous;
    for (const Problem& problem : problems) {
        if (problem.kind == Problem::Kind::RepeatedLabel) {
            ambiguous.insert(problem.series.model);
        }
    }
    for (Comparison& pair : metric.comparisons) {
        if (ambiguous.contains(metric.models[pair.a].model) || ambiguous.contains(metric.models[pair.b].model)) {
            pair = {.a = pair.a, .b = pair.b, .obstacle = NoTest::Unscored};
        }
    }
}

bool hasNegativeScore(const Study& study, std::size_t metric) {
    return std::ranges::any_of(study.models, [&](const Model& model) {
        return std::ranges::any_of(model.series[metric].rows,
                                   [](const Scores& row) { return row.outer.number().value_or(0) < 0; });
    });
}

MetricAnalysis describeMetric(const Study& study, std::size_t index) {
    const Metric& metric = study.metrics[index];
    MetricAnalysis result{.metric = index, .traits = traitsOf(metric.name)};
    // A chosen direction speaks of the scores as entered; a loss that was turned back is always best when low.
    const bool turnedBack =
        result.traits.namedNegative || (result.traits.isNonNegativeLoss() && hasNegativeScore(study, index));
    result.direction =
        turnedBack ? Direction::Lower : metric.direction.value_or(result.traits.direction.value_or(Direction::Higher));
    result.directionAssumed = !turnedBack && !metric.direction && !result.traits.direction;
    return result;
}

} // namespace

const ModelAnalysis* MetricAnalysis::find(std::size_t model) const {
    const auto found = std::ranges::find(models, model, &ModelAnalysis::model);
    return found == models.end() ? nullptr : &*found;
}

Comparison MetricAnalysis::comparison(std::size_t a, std::size_t b) const {
    const auto [first, second] = std::minmax(a, b);
    const Comparison& stored = comparisons[first * (2 * models.size() - first - 1) / 2 + second - first - 1];
    return a < b ? stored : stored.reversed();
}

Analysis analyse(const Study& study) {
    Analysis analysis{.confidence = confidenceOf(study.settings)};
    std::vector<Shape> shapes;
    for (std::size_t model = 0; model < study.models.size(); ++model) {
        shapes.push_back(shapeOf(study.models[model].folds));
        findFoldProblems(study.models[model], model, analysis.problems);
    }
    const bool resampled = study.settings.testTrainRatio || std::ranges::any_of(shapes, [](Shape shape) {
                               return shape.repeats > 1 && shape.folds > 1;
                           });
    analysis.headline = study.settings.headline.value_or(resampled ? IntervalKind::Corrected : IntervalKind::Normal);

    std::optional<Pairing> pairing;
    if (study.models.size() > 1) {
        analysis.shiftedModels = pairing.emplace(study).shiftedModels();
    }
    for (std::size_t index = 0; index < study.metrics.size(); ++index) {
        MetricAnalysis metric = describeMetric(study, index);
        for (std::size_t model = 0; model < study.models.size(); ++model) {
            if (hasScores(study.models[model].series[index])) {
                SeriesAnalyser analyser(study, {model, index}, metric.traits, analysis.problems);
                metric.models.push_back(analyser.analyse(shapes[model], metric.direction, analysis.confidence));
            }
        }
        metric.ranking = rankModels(metric);
        if (pairing) {
            metric.comparisons = compareModels(study, metric, *pairing, analysis.confidence.level);
            withholdAmbiguousPairs(metric, analysis.problems);
        }
        analysis.metrics.push_back(std::move(metric));
    }
    return analysis;
}

} // namespace ncv
