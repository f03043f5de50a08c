#include "core/report/prose/comparison_text.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/number_format.h"
#include "core/stats/folds/summary.h"
#include "core/study/study.h"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

namespace ncv {
namespace {

std::string nameOf(const MetricView& view, std::size_t model) {
    return shortened(view.metric.models[model].name, 120);
}

std::string both(const MetricView& view, const Comparison& pair) {
    return cat(nameOf(view, pair.a), " and ", nameOf(view, pair.b));
}

bool plainTestOverclaims(const MetricView& view, const Comparison& pair) {
    return pair.corrected && pair.paired->pHolm < view.alpha() && !showsDifference(view, pair);
}

Verdict withoutTest(const MetricView& view, const Comparison& pair) {
    const std::string start = cat(both(view, pair), " cannot be tested: ");
    switch (*pair.obstacle) {
    case NoTest::DifferentFolds:
        return {cat(start, "each has folds that the other lacks."),
                "A fair test needs the same splits. If they are the same, give them the same repeat and fold labels."};
    case NoTest::TooFewPairs:
        return {cat(start, "fewer than two folds have a score of both."), "Score both models on the same outer folds."};
    case NoTest::ConstantDifference:
        return {cat(start, "they differ by ", view.format(std::abs(*pair.difference)), " in every fold."),
                "Differences without any spread have no test statistic."};
    case NoTest::NoRatio:
        return {cat(start, "the corrected test needs the test/train ratio."),
                "Each repeat has a single fold, so the ratio does not follow from the design."};
    default:
        return {cat(start, "one of them has no valid outer scores."), "Correct the marked cells, or enter its scores."};
    }
}

std::string probabilitySentence(const MetricView& view, const Comparison& pair) {
    const double rope = view.study.metrics[view.metric.metric].rope;
    const std::string start =
        cat("The probability is ", percentText(pair.bayes->aBetter), " that ", nameOf(view, pair.a), " is better");
    return rope > 0 ? cat(start, " by more than ", exactText(rope), ", ", percentText(pair.bayes->equivalent),
                          " that the two are within that, and ", percentText(pair.bayes->bBetter), " that it is worse.")
                    : cat(start, ". Set a ROPE to ask whether it is better by enough to matter.");
}

/// One note for all the pairs of which something holds, so that many models do not bury the reader.
template <typename Holds, typename Write>
void noteOnPairs(std::vector<Diagnostic>& notes, const MetricView& view, std::string code, Holds holds, Write write) {
    const auto& pairs = view.metric.comparisons;
    if (const auto first = std::ranges::find_if(pairs, holds); first != pairs.end()) {
        const auto others = static_cast<std::size_t>(std::ranges::count_if(pairs, holds) - 1);
        const std::string rest = others > 0 ? cat(" The same goes for ", counted(others, "more pair"), ".") : "";
        notes.push_back(Diagnostic::note(std::move(code), write(*first) + rest));
    }
}

/// The best two models, the one that the paired folds favour first.
Comparison leadingPair(const MetricView& view) {
    const Comparison pair = view.metric.comparison(view.metric.ranking[0], view.metric.ranking[1]);
    // With failed folds, the paired folds can favour the model with the worse overall mean.
    const bool favoursRunnerUp = !pair.obstacle && signOf(view.metric.direction) * *pair.difference < 0;
    return favoursRunnerUp ? pair.reversed() : pair;
}

/// The conclusion of a tested pair with its figures. `noEvidence` opens it where the test finds no difference.
std::string conclusion(const MetricView& view, const Comparison& pair, std::string_view noEvidence) {
    const std::string finding = showsDifference(view, pair)
                                    ? cat(nameOf(view, pair.a), " is better than ", nameOf(view, pair.b))
                                    : cat(noEvidence, " that ", both(view, pair), " differ");
    return cat(finding, ": difference ", view.format(pair.difference), ", ", view.level(), " CI ",
               view.format(*pair.interval), ", corrected ", pPhrase(pair.corrected->pHolm, view.alpha()),
               view.metric.comparisons.size() > 1 ? " (Holm-adjusted)." : ".");
}

} // namespace

bool showsDifference(const MetricView& view, const Comparison& pair) {
    return pair.corrected && pair.corrected->pHolm < view.alpha();
}

std::string verdictForResults(const MetricView& view) {
    const Comparison pair = leadingPair(view);
    return capitalised(pair.obstacle ? withoutTest(view, pair).text : conclusion(view, pair, "There was no evidence"));
}

Verdict verdictOf(const MetricView& view) {
    const Comparison pair = leadingPair(view);
    if (pair.obstacle) {
        return withoutTest(view, pair);
    }
    Verdict verdict{conclusion(view, pair, "No evidence")};
    std::vector<std::string> details;
    if (view.metric.comparisons.size() > 1) {
        details.push_back(cat("These are the best two of ", view.metric.ranking.size(),
                              " models; the interval is not adjusted for several pairs."));
    }
    if (plainTestOverclaims(view, pair)) {
        details.push_back(cat("A plain paired t-test would have claimed a difference (",
                              pPhrase(pair.paired->pHolm, view.alpha()),
                              "), but it is too eager, since folds share training rows."));
    }
    details.push_back(probabilitySentence(view, pair));
    verdict.detail = join(details, " ");
    return verdict;
}

std::vector<Diagnostic> comparisonNotes(const MetricView& view) {
    std::vector<Diagnostic> notes;
    for (const auto& [obstacle, code] : {std::pair{NoTest::DifferentFolds, "different_folds"},
                                         {NoTest::TooFewPairs, "too_few_pairs"},
                                         {NoTest::ConstantDifference, "constant_difference"},
                                         {NoTest::NoRatio, "no_ratio"}}) {
        noteOnPairs(
            notes, view, code, [wanted = obstacle](const Comparison& pair) { return pair.obstacle == wanted; },
            [&](const Comparison& pair) {
                const Verdict why = withoutTest(view, pair);
                return cat(why.text, " ", why.detail);
            });
    }
    noteOnPairs(
        notes, view, "paired_sizes_differ", [](const Comparison& pair) { return pair.sizesDiffer; },
        [&](const Comparison& pair) {
            return cat(
                "Paired folds of ", both(view, pair),
                " differ in size, so they were probably not run on the same splits, and their test does not hold.");
        });
    noteOnPairs(
        notes, view, "pairs_dropped", [](const Comparison& pair) { return pair.dropped > 0; },
        [&](const Comparison& pair) {
            return cat(both(view, pair), " are compared on the ", counted(pair.n, "fold"),
                       " that both have scored, leaving out ", counted(pair.dropped, "score"), " without a partner.");
        });
    noteOnPairs(
        notes, view, "plain_test_too_eager", [&](const Comparison& pair) { return plainTestOverclaims(view, pair); },
        [&](const Comparison& pair) {
            return cat("For ", both(view, pair), ", a plain paired t-test would claim a difference (",
                       pPhrase(pair.paired->pHolm, view.alpha()), ") that the corrected test does not find (",
                       pPhrase(pair.corrected->pHolm, view.alpha()),
                       view.metric.comparisons.size() > 1 ? "; both Holm-adjusted)." : ").");
        });
    const auto isCloseCallWithRepeats = [&](const Comparison& pair) {
        return showsDifference(view, pair) && view.metric.models[pair.a].shape.repeats > 1 &&
               pair.corrected->pHolm > view.alpha() / 5;
    };
    noteOnPairs(notes, view, "close_call_with_repeats", isCloseCallWithRepeats, [&](const Comparison& pair) {
        return cat("With repeats, even the corrected test can find differences too often, so for ", both(view, pair),
                   " (", pPhrase(pair.corrected->pHolm, view.alpha()), ") the evidence is weaker than it looks.");
    });
    std::vector<std::string> shifted;
    for (const std::size_t model : view.analysis.pairing.shiftedModels()) {
        if (view.metric.find(model) && !view.metric.comparisons.empty()) {
            shifted.push_back(modelName(view.study, model));
        }
    }
    if (!shifted.empty()) {
        notes.push_back(Diagnostic::note(
            "labels_aligned", cat("The labels of ", listInWords(shifted),
                                  " count from 0 and others from 1, so 0 was paired with 1, 1 with 2, and so on.")));
    }
    return notes;
}

} // namespace ncv
