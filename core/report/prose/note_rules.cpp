#include "core/report/prose/note_rules.h"

#include "core/base/text.h"
#include "core/report/number_format.h"
#include "core/stats/folds/fold_checks.h"
#include "core/stats/folds/hyperparameters.h"
#include "core/study/metrics/metric.h"
#include "core/study/study.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace ncv {
namespace {

using Text = std::optional<std::string>;

Text failedFolds(const NoteSubject& s) {
    std::vector<std::string> failed;
    for (std::size_t row = 0; row < s.model.folds.size(); ++row) {
        if (!s.model.folds[row].outer) {
            failed.push_back(s.nameOfRow(row));
        }
    }
    if (failed.empty()) {
        return {};
    }
    return cat("The estimate rests on ", foldCount(s.model), ": there is no outer score for ", listInWords(failed, 4),
               ". If folds failed because they were hard, the estimate is too good.");
}

Text partialColumns(const NoteSubject& s) {
    std::vector<std::string> parts;
    for (const auto& [score, name] : {std::pair{&FoldValues::inner, "an inner best score"},
                                      {&FoldValues::train, "a training score"},
                                      {&FoldValues::size, "a size"}}) {
        const auto both = [member = score](const FoldValues& fold) { return fold.outer && fold.*member; };
        if (const auto count = static_cast<std::size_t>(std::ranges::count_if(s.model.folds, both));
            count > 0 && count < s.summary.n) {
            parts.push_back(cat(withThousands(count), count == 1 ? " has " : " have ", name));
        }
    }
    return parts.empty()
               ? Text()
               : cat("Of the ", counted(s.summary.n, "scored fold"), ", only ", listInWords(parts),
                     ". A gap and its mean rest on just those folds, and the weighted mean needs every size.");
}

Text negatedLoss(const NoteSubject& s) {
    if (s.model.negated) {
        return cat("The scores were a negated loss, as scikit-learn reports it. They are shown as ",
                   s.view.labelInSentence(), " with the sign turned back, and lower is better.");
    }
    return s.view.metric.kind.namedNegative
               ? Text(cat("The metric is named as a negated loss, but its scores are not negative. They are taken as ",
                          s.view.labelInSentence(), " as they stand, and lower is better."))
               : Text();
}

Text assumedDirection(const NoteSubject& s) {
    if (!s.view.metric.directionAssumed) {
        return {};
    }
    const bool unnamed = !s.view.definition().isNamed();
    return cat(unnamed ? "The metric has no name" : cat(inQuotes(s.view.label()), " is not a known metric"),
               ", so higher is taken to be better. If it is a loss, set the direction to lower.");
}

Text scoresOutOfBounds(const NoteSubject& s) {
    const Bounds bounds = s.view.metric.kind.bounds;
    for (std::size_t row = 0; row < s.model.folds.size(); ++row) {
        const FoldValues& fold = s.model.folds[row];
        for (const auto& score : {fold.outer, fold.inner, fold.train}) {
            if (score && !bounds.holds(*score)) {
                const bool above = *score > bounds.high;
                return cat(s.view.label(), " cannot be ", above ? "above " : "below ",
                           fixedText(above ? bounds.high : bounds.low, 0), ", yet ", s.nameOfRow(row), " has ",
                           s.view.format(*score), ". ",
                           above ? "If the scores are percentages, write them with a % sign."
                                 : "Are the scores a negated loss?");
            }
        }
    }
    return {};
}

Text intervalOutOfBounds(const NoteSubject& s) {
    const Bounds bounds = s.view.metric.kind.bounds;
    if (!bounds.holds(*s.summary.min) || !bounds.holds(*s.summary.max)) {
        return {};
    }
    for (const IntervalKind kind : {s.view.analysis.headline, IntervalKind::StudentT, IntervalKind::Corrected}) {
        const auto& interval = s.summary.interval(kind);
        if (interval && !(bounds.holds(interval->low) && bounds.holds(interval->high))) {
            return cat("The ", intervalName(kind), " interval, ", s.view.format(*interval), ", passes ",
                       fixedText(interval->high > bounds.high ? bounds.high : bounds.low, 0), ", which ",
                       s.view.labelInSentence(),
                       " cannot. It is shown unclipped, and is only a rough guide this near the bound.");
        }
    }
    return {};
}

Text oneRowFolds(const NoteSubject& s) {
    const auto count =
        static_cast<std::size_t>(std::ranges::count_if(s.model.folds, [](auto& f) { return f.outer && f.size == 1; }));
    if (count == 0 || !s.view.metric.kind.needsSeveralRows) {
        return {};
    }
    return cat(s.view.label(), " has no meaning on a single row, which is the size of ", counted(count, "fold"),
               ". Pool the predictions of all folds and score them once, or use larger folds.");
}

Text sameInnerAndOuter(const NoteSubject& s) {
    const bool same =
        s.summary.n > 1 && std::ranges::all_of(s.model.folds, [](auto& f) { return !f.outer || f.inner == f.outer; });
    return same ? Text(cat("The inner and outer scores are identical in all ", counted(s.summary.n, "fold"),
                           ". Was the same column entered twice?"))
                : Text();
}

Text noSpread(const NoteSubject& s) {
    if (s.summary.n < 2 || *s.summary.min != *s.summary.max || s.isBaseline()) {
        return {};
    }
    return cat("All ", counted(s.summary.n, "outer score"), " are ", s.view.format(s.summary.mean),
               ", so the intervals have no width. That does not make the estimate certain: check for rounding or a "
               "copied value.");
}

Text farFold(const NoteSubject& s) {
    const auto far = farthestFold(s.model.folds);
    if (!far) {
        return {};
    }
    return cat(capitalised(s.nameOfRow(far->row)), ", at ", s.view.format(s.model.folds[far->row].outer),
               ", lies far from the others (", s.view.format(far->othersMin), " to ", s.view.format(far->othersMax),
               "). Check it for an error, but do not drop it for being unusual.");
}

Text unequalSizes(const NoteSubject& s) {
    const auto sizes = sizeRange(s.model);
    if (!sizes || sizes->largest < 2 * sizes->smallest || sizes->largest - sizes->smallest < 2 ||
        !s.summary.weightedMean) {
        return {};
    }
    return cat("Fold sizes run from ", fixedText(sizes->smallest, 0), " to ", fixedText(sizes->largest, 0),
               " rows. The mean counts every fold alike; weighted by size it is ",
               s.view.format(s.summary.weightedMean), ".");
}

Text maybeRepeats(const NoteSubject& s) {
    const auto sizes = sizeRange(s.model);
    if (s.model.shape.folds <= 20 || s.model.shape.repeats > 1 || s.view.study.settings.testTrainRatio ||
        (sizes && sizes->largest == 1)) {
        return {};
    }
    return cat("The ", counted(s.model.shape.folds, "fold"),
               " are taken as one cross-validation. If they are repeats of a smaller one, "
               "state the repeats, or the corrected interval is too narrow.");
}

Text optimismGap(const NoteSubject& s) {
    const Figure& gap = s.summary.optimismGap;
    if (!gap) {
        return {};
    }
    if (s.vanishes(*gap)) {
        return "The tuning-optimism gap is zero: on average the best inner score matched the outer score.";
    }
    return *gap > 0 ? cat("The best inner scores were ", s.size(*gap),
                          " better than the outer scores. This tuning-optimism gap is how much "
                          "reporting the inner score would have overstated performance.")
                    : cat("The best inner scores were ", s.size(*gap),
                          " worse than the outer scores. A negative tuning-optimism gap is ordinary, "
                          "because inner models train on fewer rows.");
}

Text trainGap(const NoteSubject& s) {
    const Figure& gap = s.summary.trainGap;
    if (!gap || s.isBaseline()) {
        return {};
    }
    if (s.vanishes(*gap)) {
        return "The train-validation gap is zero: on average the model scored the same on its training rows as on "
               "unseen ones.";
    }
    return *gap > 0 ? cat("The training scores were ", s.size(*gap),
                          " better than the outer scores. This train-validation gap is how much "
                          "better the model fits rows it has seen than rows it has not.")
                    : cat("The training scores were ", s.size(*gap),
                          " worse than the outer scores. A negative train-validation gap can come "
                          "from chance, or from training rows that are harder than the held-out ones.");
}

Text nonNestedGap(const NoteSubject& s) {
    const Figure& gap = s.summary.nonNestedGap;
    if (!gap) {
        return {};
    }
    const std::string start = cat("The non-nested score, ", s.view.format(s.summary.nonNested), ", ");
    if (s.vanishes(*gap)) {
        return cat(start, "equals the nested estimate: tuning and scoring on the same folds made no difference here.");
    }
    return *gap > 0 ? cat(start, "is ", s.size(*gap),
                          " better than the nested estimate. This non-nested gap is how much tuning and scoring "
                          "on the same folds would have flattered the model.")
                    : cat(start, "is ", s.size(*gap),
                          " worse than the nested estimate, so it did not flatter the model here. A negative "
                          "non-nested gap can arise by chance; report the nested estimate all the same.");
}

Text narrowNormalInterval(const NoteSubject& s) {
    const Summary& summary = s.summary;
    if (!summary.corrected || summary.normal->high == summary.normal->low) {
        return {};
    }
    const std::string factor =
        fixedText((summary.corrected->high - *summary.mean) / (summary.normal->high - *summary.mean), 1);
    if (s.model.shape.repeats > 1 || s.view.study.settings.testTrainRatio) {
        return cat("The ", counted(summary.n, "score"),
                   " reuse the same rows, so the normal and Student t intervals are far too narrow. "
                   "The corrected t interval, ",
                   factor, " times as wide as the normal one, allows for that approximately.");
    }
    return summary.n > 20 ? Text()
                          : cat("With ", counted(summary.n, "fold"),
                                " that share training rows, the normal interval is too narrow. The corrected "
                                "t interval is ",
                                factor, " times as wide, and allows for that approximately.");
}

Text differentSettings(const NoteSubject& s) {
    const std::size_t settings = countSettings(s.view.rowsOf(s.model));
    return settings < 2 ? Text()
                        : cat("The folds chose ", withThousands(settings),
                              " different hyperparameter settings. That is normal: the estimate is "
                              "of the whole tuning procedure, and the final model is tuned again on all the data.");
}

Text dataSize(const NoteSubject& s) {
    const auto rows = rowsInAll(s.model, s.view.study.settings.testTrainRatio);
    if (rows && *rows < 200 && s.model.shape.repeats == 1 && !s.view.study.settings.testTrainRatio &&
        sizeRange(s.model)->largest > 1) {
        return cat("With ", fixedText(*rows, 0),
                   " rows in all, the estimate depends much on how they were split. Repeats are worth their cost.");
    }
    if (rows && *rows > 100'000) {
        return cat("With ", fixedText(*rows, 0),
                   " rows in all, a single hold-out set usually serves, at far less cost.");
    }
    return {};
}

constexpr auto rules = std::to_array<NoteRule>({
    {"negated_loss", negatedLoss, Reach::BestModel},
    {"scores_out_of_bounds", scoresOutOfBounds},
    {"failed_folds", failedFolds},
    {"partial_gap", partialColumns, Reach::EachModel, NoteTopic::Gap},
    {"one_row_folds", oneRowFolds, Reach::OncePerMetric},
    {"inner_equals_outer", sameInnerAndOuter},
    {"no_spread", noSpread},
    {"far_fold", farFold},
    {"maybe_repeats", maybeRepeats, Reach::Once},
    {"direction_assumed", assumedDirection, Reach::OncePerMetric},
    {"optimism_gap", optimismGap, Reach::LeadingModels, NoteTopic::Gap},
    {"train_gap", trainGap, Reach::LeadingModels, NoteTopic::Gap},
    {"non_nested_gap", nonNestedGap, Reach::EachModel, NoteTopic::Gap},
    {"normal_interval_narrow", narrowNormalInterval, Reach::Once},
    {"interval_out_of_bounds", intervalOutOfBounds},
    {"unequal_sizes", unequalSizes, Reach::BestModel},
    {"settings_differ", differentSettings, Reach::BestModel},
    {"data_size", dataSize, Reach::Once},
});

} // namespace

std::span<const NoteRule> noteRules() {
    return rules;
}

} // namespace ncv
