#include "core/report/prose/note_rules.h"

#include "core/base/keywords.h"
#include "core/base/text.h"
#include "core/report/number_format.h"
#include "core/report/prose/results_text.h"
#include "core/stats/folds/baseline.h"
#include "core/stats/folds/fold_checks.h"
#include "core/stats/folds/hyperparameters.h"
#include "core/stats/folds/recommended.h"
#include "core/study/metrics/entries.h"
#include "core/study/metrics/metric.h"
#include "core/study/study.h"

#include <algorithm>
#include <array>
#include <utility>

namespace ncv::inline report {
namespace {

/// The sentences of a note, or nothing if it does not apply.
using Text = std::optional<std::string>;

constexpr std::size_t mostFailedFoldsNamed = 4;
constexpr std::size_t mostUsualFolds = 20; // More than this are often repeats that were not stated.
constexpr std::array<std::size_t, 2> usualFolds{5, 10};
constexpr double smallFoldRows = 30; // Below this, R² is low by more than a tenth of the unexplained share.
constexpr double smallDataRows = 200;
constexpr double largeDataRows = 100'000;

/// With repeats or random splits, a row is tested in more than one outer fold.
bool reusesTestRows(const NoteSubject& s) {
    return s.model.shape.repeats > 1 || s.view.study.settings.testTrainRatio.has_value();
}

template <typename Predicate>
std::size_t countScoredFolds(const ModelAnalysis& model, Predicate holds) {
    const auto isCounted = [&](const FoldValues& fold) { return fold.outer && holds(fold); };
    return static_cast<std::size_t>(std::ranges::count_if(model.folds, isCounted));
}

Text failedFolds(const NoteSubject& s) {
    std::vector<std::string> failed;
    for (std::size_t row = 0; row < s.model.folds.size(); ++row) {
        if (!s.model.folds[row].outer) {
            failed.push_back(s.nameOfRow(row));
        }
    }
    // A pooled estimate has every row, also of a fold without a score of its own.
    if (failed.empty() || (s.model.rows && !ranksRows(s.model.rows->measure))) {
        return {};
    }
    return cat("The estimate rests on ", foldCount(s.model), ": there is no outer score for ",
               listInWords(failed, mostFailedFoldsNamed),
               ". If folds failed because they were hard, the estimate is too good.");
}

Text partialColumns(const NoteSubject& s) {
    std::vector<std::string> parts;
    const auto addIfPartial = [&](std::optional<double> FoldValues::* column, std::string_view name) {
        const std::size_t count =
            countScoredFolds(s.model, [&](const FoldValues& fold) { return (fold.*column).has_value(); });
        if (count > 0 && count < s.summary.n) {
            const std::string_view verb = count == 1 ? " has " : " have ";
            parts.push_back(cat(withThousands(count), verb, name));
        }
    };
    addIfPartial(&FoldValues::inner, "an inner best score");
    addIfPartial(&FoldValues::train, "a training score");
    addIfPartial(&FoldValues::size, "a size");

    if (parts.empty()) {
        return {};
    }
    return cat("Of the ", counted(s.summary.n, "scored fold"), ", only ", listInWords(parts),
               ". A gap and its mean rest on just those folds, and the weighted mean needs every size.");
}

Text zeroScores(const NoteSubject& s) {
    // A fold without one error is ordinary, and the program's own runs never score a failure.
    const bool isErrorRate =
        s.view.metric.direction == Direction::Lower && std::isfinite(s.view.metric.kind.bounds.high);
    if (isErrorRate || s.view.modelOf(s.model).fitting) {
        return {};
    }
    const std::vector<std::string> names =
        transformed(strayZeros(s.model.folds, s.view.metric.kind), [&](std::size_t row) { return s.nameOfRow(row); });
    if (names.empty()) {
        return {};
    }
    return cat("The score is exactly 0 in ", listInWords(names, mostFailedFoldsNamed),
               ", and far higher in the others. The mean counts each 0. If it stands for a fold that failed, leave "
               "that score empty.");
}

Choice directionChoice(Direction direction, std::string label) {
    return {.setting = Setting::Direction, .value = std::string(keyword(direction)), .label = std::move(label)};
}

Text negatedLoss(const NoteSubject& s) {
    if (s.model.negated) {
        return cat("The scores were a negated loss, as scikit-learn reports it. They are shown as ",
                   s.view.labelInSentence(), " with the sign turned back, and lower is better.");
    }

    const Metric& metric = s.view.definition();
    if (metric.kind.namedNegative && !metric.chosenDirection && !s.view.metric.directionAssumed) {
        return cat("The metric is named as a negated loss, but its scores are not negative. They are taken as ",
                   s.view.labelInSentence(), " as they stand, and lower is better.");
    }
    return {};
}

std::vector<Choice> offerSigns(const NoteSubject& s) {
    return {directionChoice(Direction::Higher, s.model.negated ? "Keep the signs" : "Higher is better")};
}

Text assumedDirection(const NoteSubject& s) {
    if (!s.view.metric.directionAssumed) {
        return {};
    }
    const std::string label = inQuotes(s.view.label());
    if (isBestAtTarget(s.view.metric.kind.id)) {
        return cat(label, " is best at a target value, not when high or low. Higher is taken to be better, so do not "
                          "rely on the ranking or on the signs of the gaps.");
    }
    if (s.view.metric.direction == Direction::Lower) {
        return cat(label, " is not a known metric. It reads like a loss, so lower is taken to be better. If it is not "
                          "one, set the direction to higher.");
    }
    const std::string reason =
        s.view.definition().isNamed() ? cat(label, " is not a known metric") : "The metric has no name";
    return cat(reason, ", so higher is taken to be better. If it is a loss, set the direction to lower.");
}

std::vector<Choice> offerDirections(const NoteSubject& s) {
    // A choice speaks of the scores as entered, which are not those shown.
    if (s.model.negated) {
        return offerSigns(s);
    }
    return {directionChoice(Direction::Higher, "Higher is better"),
            directionChoice(Direction::Lower, "Lower is better")};
}

std::string outOfBoundsText(const NoteSubject& s, std::size_t row, double score) {
    const Bounds bounds = s.view.metric.kind.bounds;
    const std::string finding = cat(", yet ", s.nameOfRow(row), " has ", s.view.format(score), ". ");
    if (boundsOf(s.view.metric.kind, s.summary) != bounds) {
        return "The scores are above 1, and are taken as percentages. Differences are then in percentage points.";
    }
    if (score > bounds.high) {
        return cat(s.view.label(), " cannot be above ", fixedText(bounds.high, 0), finding,
                   "If it is a percentage, write it with a % sign.");
    }
    return cat(s.view.label(), " cannot be below ", fixedText(bounds.low, 0), finding,
               "Are the scores a negated loss?");
}

Text scoresOutOfBounds(const NoteSubject& s) {
    const Bounds bounds = s.view.metric.kind.bounds;
    for (std::size_t row = 0; row < s.model.folds.size(); ++row) {
        const FoldValues& fold = s.model.folds[row];
        for (const auto& score : {fold.outer, fold.inner, fold.train}) {
            if (score && !bounds.holds(*score)) {
                return outOfBoundsText(s, row, *score);
            }
        }
    }
    return {};
}

Text intervalOutOfBounds(const NoteSubject& s) {
    const Bounds bounds = s.view.metric.kind.bounds;
    if (!bounds.holds(*s.summary.min) || !bounds.holds(*s.summary.max)) {
        return {}; // scoresOutOfBounds reports that.
    }

    const auto& interval = s.summary.interval(s.view.analysis.interval);
    if (!interval || (bounds.holds(interval->low) && bounds.holds(interval->high))) {
        return {};
    }
    return cat("The interval would pass ", fixedText(interval->high > bounds.high ? bounds.high : bounds.low, 0),
               ", which ", s.view.labelInSentence(), " cannot, so it is cut there and is only a rough guide.");
}

Text oneRowFolds(const NoteSubject& s) {
    if (!s.view.estimatesAreMeans()) {
        return {};
    }
    const std::size_t count = countScoredFolds(s.model, [](const FoldValues& fold) { return fold.size == 1; });
    if (count > 0 && isOneOf(s.view.metric.kind.id, "rmse|rmsec|rmsecv")) {
        return cat("On a single row, which is the size of ", counted(count, "fold"),
                   ", the RMSE is the absolute error, so the mean of such folds is the MAE. Pool the predictions of "
                   "all folds and score them once, or use larger folds.");
    }
    if (count == 0 || !s.view.metric.kind.needsSeveralRows) {
        return {};
    }
    return cat(s.view.label(), " has no meaning on a single row, which is the size of ", counted(count, "fold"),
               ". Pool the predictions of all folds and score them once, or use larger folds.");
}

Text r2OnSmallFolds(const NoteSubject& s) {
    const auto sizes = sizeRange(s.model);
    if (s.view.metric.kind.id != "r2" || !s.view.estimatesAreMeans() || !sizes || sizes->smallest == 1 ||
        sizes->mean >= smallFoldRows) {
        return {};
    }
    return cat("R² is biased low on folds as small as these, of at most ", fixedText(sizes->largest, 0),
               " rows, since each fold is judged against its own mean. RMSE and MAE depend less on the fold size.");
}

Text noBetterThanGuessing(const NoteSubject& s) {
    const auto check = checkAgainstBaseline(s.view.study, s.view.analysis, s.view.metric, s.model);
    if (!check || check->standing == Standing::Better) {
        return {};
    }
    const std::string_view finding = check->standing >= Standing::NoBetter
                                         ? "The model does no better than "
                                         : "The model is not shown to do better than ";
    return cat(finding, guessPhrase(s.view, *check), ".");
}

Text worseThanGuessing(const NoteSubject& s) {
    const auto check = checkAgainstBaseline(s.view.study, s.view.analysis, s.view.metric, s.model);
    if (!check || check->standing != Standing::Worse) {
        return {};
    }
    return cat("The estimate is clearly worse than ", guessPhrase(s.view, *check),
               ". Look for swapped labels, matched pairs that the folds split, a drift between the folds, or a model "
               "that overfits badly.");
}

/// The best score that the metric allows, if it has one.
std::optional<double> perfectScoreOf(const NoteSubject& s) {
    const MetricKind& kind = s.view.metric.kind;
    double best = kind.bounds.low;
    if (s.view.metric.direction == Direction::Higher) {
        best = fullScoreOf(kind, s.summary).value_or(kind.bounds.high);
    }
    return std::isfinite(best) ? std::optional(best) : std::nullopt;
}

Text sameInnerAndOuter(const NoteSubject& s) {
    // A model that is always right, or always predicts one class, scores the same everywhere. noSpread reports that.
    const bool hasSpread = *s.summary.min != *s.summary.max;
    const auto differs = [](const FoldValues& fold) { return fold.outer && fold.inner != fold.outer; };
    if (!hasSpread || std::ranges::any_of(s.model.folds, differs)) {
        return {};
    }
    return cat("The inner and outer scores are identical in all ", counted(s.summary.n, "fold"),
               ". Was the same column entered twice?");
}

/// What to check when scores are all equal and not perfect. May be empty.
std::string_view adviceOnEqualScores(const NoteSubject& s) {
    if (s.view.modelOf(s.model).fitting) {
        return "";
    }
    const MetricKind& kind = s.view.metric.kind;
    const bool isProportion = fullScoreOf(kind, s.summary).has_value();
    // On small folds a proportion has few possible values, so that equal scores are no surprise.
    const auto sizes = sizeRange(s.model);
    if (isProportion && sizes && sizes->largest < smallFoldRows) {
        return "";
    }
    if (kind.problem != ProblemType::Classification) {
        return ": check for rounding or a copied value";
    }
    if (*s.summary.mean == 0) {
        return ": check whether the model always predicts one class";
    }
    return ": check whether the model always predicts one class, or a value was rounded or copied";
}

Text noSpread(const NoteSubject& s) {
    if (s.summary.n < 2 || *s.summary.min != *s.summary.max || s.isBaseline()) {
        return {};
    }
    const std::string scores = cat("All ", counted(s.summary.n, "outer score"), " are ");
    if (*s.summary.min == perfectScoreOf(s)) {
        return cat(scores, "perfect, so the normal and t intervals have no width. That does not make the estimate "
                           "certain: new rows may still be predicted wrongly.");
    }
    return cat(scores, s.view.format(s.summary.mean),
               ", so the normal and t intervals have no width. That does not make the estimate certain",
               adviceOnEqualScores(s), ".");
}

Text farFold(const NoteSubject& s) {
    const Bounds bounds = s.view.metric.kind.bounds;
    const double worst = s.view.metric.direction == Direction::Higher ? bounds.low : bounds.high;
    const ScoreScale scale{.perfectScore = perfectScoreOf(s), .hasWorstScore = std::isfinite(worst)};
    const auto far = farthestFold(s.model.folds, scale);
    if (!far) {
        return {};
    }
    return cat(capitalised(s.nameOfRow(far->row)), ", at ", s.view.format(s.model.folds[far->row].outer),
               ", lies far from the others (", s.view.format(far->othersMin), " to ", s.view.format(far->othersMax),
               "). Check it for an error, but do not drop it for being unusual.");
}

Text unequalSizes(const NoteSubject& s) {
    const auto sizes = sizeRange(s.model);
    if (!sizes || !s.summary.weightedMean || s.model.rows) {
        return {};
    }
    // Even the most equal split leaves sizes that differ by one row.
    const bool isLessThanDouble = sizes->largest < 2 * sizes->smallest;
    const bool isWithinOneRow = sizes->largest - sizes->smallest < 2;
    if (isLessThanDouble || isWithinOneRow) {
        return {};
    }
    return cat("Fold sizes run from ", fixedText(sizes->smallest, 0), " to ", fixedText(sizes->largest, 0),
               " rows. The mean counts every fold alike; weighted by size it is ",
               s.view.format(s.summary.weightedMean), ".");
}

Text notKFold(const NoteSubject& s) {
    const auto resampling = resamplingNamedBy(s.view.modelOf(s.model).folds);
    if (!resampling || s.view.study.settings.testTrainRatio) {
        return {};
    }
    std::string_view kind = "bootstraps or random splits";
    if (resampling == Resampling::Bootstrap) {
        kind = "bootstraps";
    } else if (resampling == Resampling::RandomSplits) {
        kind = "random splits";
    }
    return cat("By their labels the resamples are ", kind,
               ", not the folds of one cross-validation. Their test rows overlap, so 1/(K − 1) is not their ratio of "
               "test to training rows, and the intervals are likely too narrow. State that ratio.");
}

/// Few choose 15 or 20 folds, but many repeat 5 or 10. Folds that are named, or that the program made, are no repeats.
bool isUsualProductOfRepeats(const NoteSubject& s) {
    const Model& model = s.view.modelOf(s.model);
    const std::size_t folds = s.model.shape.folds;
    return (folds == 15 || folds == 20) && !model.fitting && labelNumber(model.folds.front().label).has_value();
}

std::vector<Choice> offerRepeats(const NoteSubject& s) {
    std::vector<Choice> choices;
    for (const std::size_t folds : usualFolds) {
        if (s.model.shape.folds % folds == 0) {
            const std::size_t repeats = s.model.shape.folds / folds;
            choices.push_back(
                {Setting::Repeats, cat(repeats), cat(counted(repeats, "repeat"), " of ", counted(folds, "fold"))});
        }
    }
    return choices;
}

Text maybeRepeats(const NoteSubject& s) {
    const auto sizes = sizeRange(s.model);
    const bool isLeaveOneOut = sizes && sizes->largest == 1;
    if (reusesTestRows(s) || isLeaveOneOut || notKFold(s)) {
        return {};
    }
    if (s.model.shape.folds <= mostUsualFolds && !isUsualProductOfRepeats(s)) {
        return {};
    }
    return cat("The ", counted(s.model.shape.folds, "fold"),
               " are taken as one cross-validation. If they are repeats of a smaller one, "
               "state the repeats, or every interval is too narrow.");
}

Text optimismGap(const NoteSubject& s) {
    const Figure& gap = s.summary.optimismGap;
    if (!gap) {
        return {};
    }
    if (s.roundsToZero(*gap)) {
        return "The tuning-optimism gap is zero: on average the best inner score matched the outer score.";
    }
    if (*gap > 0) {
        return cat("The best inner scores were ", s.magnitudeText(*gap),
                   " better than the outer scores. This tuning-optimism gap estimates the optimism of reporting the "
                   "inner score.");
    }
    return cat("The best inner scores were ", s.magnitudeText(*gap),
               " worse than the outer scores. A negative tuning-optimism gap is ordinary, "
               "because inner models train on fewer rows.");
}

Text trainGap(const NoteSubject& s) {
    const Figure& gap = s.summary.trainGap;
    if (!gap || s.isBaseline()) {
        return {};
    }
    if (s.roundsToZero(*gap)) {
        return "The train-validation gap is zero: on average the model scored the same on its training rows as on "
               "unseen ones.";
    }
    if (*gap > 0) {
        return cat("The training scores were ", s.magnitudeText(*gap),
                   " better than the outer scores. This train-validation gap estimates the optimism of scoring a model "
                   "on its own training rows.");
    }
    return cat("The training scores were ", s.magnitudeText(*gap),
               " worse than the outer scores. A negative train-validation gap can come "
               "from chance, or from training rows that are harder than the held-out ones.");
}

Text nonNestedGap(const NoteSubject& s) {
    const Figure& gap = s.summary.nonNestedGap;
    if (!gap) {
        return {};
    }
    const std::string start = cat("The non-nested score, ", s.view.format(s.summary.nonNested), ", ");
    if (s.roundsToZero(*gap)) {
        return cat(start, "equals the nested estimate: tuning and scoring on the same folds made no difference here.");
    }
    if (*gap > 0) {
        return cat(start, "is ", s.magnitudeText(*gap),
                   " better than the nested estimate. This non-nested gap estimates the optimism of tuning and scoring "
                   "on the same folds.");
    }
    return cat(start, "is ", s.magnitudeText(*gap),
               " worse than the nested estimate, so it did not flatter the model here. A negative "
               "non-nested gap can arise by chance; report the nested estimate all the same.");
}

Text narrowNormalInterval(const NoteSubject& s) {
    const Summary& summary = s.summary;
    const IntervalKind kind = s.view.analysis.interval;
    const Maybe<Interval>& chosen = summary.interval(kind);
    if (kind > IntervalKind::StudentT || !summary.recommended || !chosen || chosen->high == chosen->low) {
        return {};
    }
    const double factor = (summary.recommended->high - summary.recommended->low) / (chosen->high - chosen->low);
    return factor <= 1 ? Text()
                       : cat("The ", intervalName(kind), " interval takes the ", counted(summary.n, "fold"),
                             " for independent, but they share rows. Corrected for that, it is ", fixedText(factor, 1),
                             " times as wide.");
}

Text sameSplits(const NoteSubject& s) {
    if (!s.model.seeds) {
        return {};
    }
    const std::optional<double>& sd = s.model.seeds->sd;
    return cat(
        "The ", counted(s.model.shape.repeats, "repeat"), s.view.study.settings.sameSplits ? " are" : " look like",
        " seeds on the same folds, so each fold’s scores were averaged for the interval and the tests.",
        sd ? cat(" The SD among the seeds’ means", s.view.metric.models.size() > 1 ? cat(" of ", s.model.name) : "",
                 " is ", s.view.format(*sd), ".")
           : "");
}

Text differentSettings(const NoteSubject& s) {
    const std::size_t settings = countSettings(s.view.rowsOf(s.model));
    if (settings < 2) {
        return {};
    }
    return cat("The folds chose ", withThousands(settings),
               " different hyperparameter settings. That is normal: the estimate is "
               "of the whole tuning procedure, and the final model is tuned again on all the data.");
}

Text dataSize(const NoteSubject& s) {
    const auto rows = rowsInAll(s.model, s.view.study.settings.testTrainRatio);
    if (!rows) {
        return {};
    }
    // Leave-one-out has only one way to split, so repeats would add nothing.
    if (*rows < smallDataRows && !reusesTestRows(s) && sizeRange(s.model)->largest > 1) {
        return cat("With ", fixedText(*rows, 0),
                   " rows in all, the estimate depends much on how they were split. Repeats would steady it, though "
                   "they add no data.");
    }
    if (*rows > largeDataRows) {
        return cat("With ", fixedText(*rows, 0),
                   " rows in all, a single hold-out set usually serves, at far less cost.");
    }
    return {};
}

constexpr auto caution = NoteWeight::Caution;
constexpr auto explanation = NoteWeight::Explanation;

constexpr auto rules = std::to_array<NoteRule>({
    {"negated_loss", "The scores were a negated loss", negatedLoss, Reach::BestModel, caution, NoteTopic::Other,
     offerSigns},
    {"scores_out_of_bounds", "Scores lie outside the metric’s range", scoresOutOfBounds},
    {"failed_folds", "Some folds have no score", failedFolds},
    {"zero_scores", "Some scores are exactly 0", zeroScores},
    {"partial_gap", "An optional column is partly filled", partialColumns, Reach::EachModel, caution, NoteTopic::Gap},
    {"one_row_folds", "Some folds hold a single row", oneRowFolds, Reach::OncePerMetric},
    {"r2_small_folds", "R² is biased low on small folds", r2OnSmallFolds, Reach::Once},
    {"inner_equals_outer", "Inner and outer scores are identical", sameInnerAndOuter},
    {"no_spread", "All folds have the same score", noSpread},
    {"far_fold", "One fold is far from the rest", farFold},
    {"not_k_fold", "The resamples are not K-fold", notKFold, Reach::Once},
    {"maybe_repeats", "The folds may be repeats", maybeRepeats, Reach::Once, caution, NoteTopic::Other, offerRepeats},
    {"direction_assumed", "The metric’s direction is assumed", assumedDirection, Reach::OncePerMetric, caution,
     NoteTopic::Other, offerDirections},
    {"below_chance", "Clearly worse than guessing", worseThanGuessing},
    {"no_better_than_baseline", "Not shown to beat guessing", noBetterThanGuessing},
    {"optimism_gap", "What the tuning-optimism gap means", optimismGap, Reach::LeadingModels, explanation,
     NoteTopic::Gap},
    {"train_gap", "What the train-validation gap means", trainGap, Reach::LeadingModels, explanation, NoteTopic::Gap},
    {"non_nested_gap", "What the non-nested gap means", nonNestedGap, Reach::EachModel, explanation, NoteTopic::Gap},
    {"same_splits", "The repeats are seeds on the same folds", sameSplits, Reach::OncePerMetric},
    {"normal_interval_narrow", "The chosen interval is too narrow", narrowNormalInterval, Reach::Once},
    {"interval_out_of_bounds", "An interval passes the metric’s bound", intervalOutOfBounds, Reach::EachModel,
     explanation},
    {"unequal_sizes", "Fold sizes are unequal", unequalSizes, Reach::BestModel},
    {"settings_differ", "Folds chose different settings, which is normal", differentSettings, Reach::BestModel,
     explanation},
    {"data_size", "The number of rows matters here", dataSize, Reach::Once, explanation},
});

} // namespace

Remedy NoteRule::remedyFor(const NoteSubject& subject) const {
    if (!offer) {
        return {};
    }
    return {.choices = offer(subject)};
}

std::span<const NoteRule> noteRules() {
    return rules;
}

} // namespace ncv::inline report
