#include "core/report/prose/comparison_text.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/number_format.h"
#include "core/stats/folds/summary.h"
#include "core/study/study.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string_view>
#include <utility>

namespace ncv {
namespace {

std::string nameOf(const MetricView& view, std::size_t model) {
    constexpr std::size_t longestName = 120;
    return shortened(view.metric.models[model].name, longestName);
}

std::string bothNames(const MetricView& view, const Comparison& pair) {
    return cat(nameOf(view, pair.a), " and ", nameOf(view, pair.b));
}

/// Whether the plain paired t-test finds a difference that the corrected one does not.
bool plainTestOverclaims(const MetricView& view, const Comparison& pair) {
    return pair.corrected && pair.paired->pHolm < view.alpha() && !showsDifference(view, pair);
}

/// Why the pair cannot be tested. It must have an obstacle.
Verdict withoutTest(const MetricView& view, const Comparison& pair) {
    const std::string start = cat(bothNames(view, pair), " cannot be tested: ");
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
    const std::string start =
        cat("The probability is ", percentText(pair.bayes->aBetter), " that ", nameOf(view, pair.a), " is better");
    if (view.rope() > 0) {
        return cat(start, " by more than ", exactText(view.rope()), ", ", percentText(pair.bayes->equivalent),
                   " that the two are within that, and ", percentText(pair.bayes->bBetter), " that it is worse.");
    }
    return cat(start, ". Set a ROPE to ask whether it is better by enough to matter.");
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
    std::string text;
    if (showsDifference(view, pair)) {
        text = cat(nameOf(view, pair.a), " is better than ", nameOf(view, pair.b));
    } else {
        text = cat(noEvidence, " that ", bothNames(view, pair), " differ");
    }

    text += cat(": difference ", view.format(pair.difference), ", ", view.level(), " CI ", view.format(*pair.interval),
                ", corrected ", pPhrase(pair.corrected->pHolm, view.alpha()));
    if (view.hasSeveralPairs()) {
        text += " (Holm-adjusted)";
    }
    return text + ".";
}

/// A note about a pair of models: when it applies, and what it says.
struct PairRule {
    std::string_view code;
    bool (*applies)(const MetricView&, const Comparison&);
    std::string (*write)(const MetricView&, const Comparison&);
};

template <NoTest Obstacle>
bool hasObstacle(const MetricView& /*view*/, const Comparison& pair) {
    return pair.obstacle == Obstacle;
}

std::string obstacleNote(const MetricView& view, const Comparison& pair) {
    const Verdict why = withoutTest(view, pair);
    return cat(why.text, " ", why.detail);
}

bool pairedSizesDiffer(const MetricView& /*view*/, const Comparison& pair) {
    return pair.sizesDiffer;
}

std::string pairedSizesNote(const MetricView& view, const Comparison& pair) {
    return cat("Paired folds of ", bothNames(view, pair),
               " differ in size, so they were probably not run on the same splits, and their test does not hold.");
}

bool hasDroppedScores(const MetricView& /*view*/, const Comparison& pair) {
    return pair.dropped > 0;
}

std::string droppedScoresNote(const MetricView& view, const Comparison& pair) {
    return cat(bothNames(view, pair), " are compared on the ", counted(pair.n, "fold"),
               " that both have scored, leaving out ", counted(pair.dropped, "score"), " without a partner.");
}

std::string plainTestNote(const MetricView& view, const Comparison& pair) {
    const std::string_view adjustment = view.hasSeveralPairs() ? "; both Holm-adjusted" : "";
    return cat("For ", bothNames(view, pair), ", a plain paired t-test would claim a difference (",
               pPhrase(pair.paired->pHolm, view.alpha()), ") that the corrected test does not find (",
               pPhrase(pair.corrected->pHolm, view.alpha()), adjustment, ").");
}

bool isCloseCallWithRepeats(const MetricView& view, const Comparison& pair) {
    const double clearlySignificant = view.alpha() / 5; // 0.01 at the usual level.
    const bool hasRepeats = view.metric.models[pair.a].shape.repeats > 1;
    return hasRepeats && showsDifference(view, pair) && pair.corrected->pHolm > clearlySignificant;
}

std::string closeCallNote(const MetricView& view, const Comparison& pair) {
    return cat("With repeats, even the corrected test can find differences too often, so for ", bothNames(view, pair),
               " (", pPhrase(pair.corrected->pHolm, view.alpha()), ") the evidence is weaker than it looks.");
}

constexpr auto pairRules = std::to_array<PairRule>({
    {"different_folds", hasObstacle<NoTest::DifferentFolds>, obstacleNote},
    {"too_few_pairs", hasObstacle<NoTest::TooFewPairs>, obstacleNote},
    {"constant_difference", hasObstacle<NoTest::ConstantDifference>, obstacleNote},
    {"no_ratio", hasObstacle<NoTest::NoRatio>, obstacleNote},
    {"paired_sizes_differ", pairedSizesDiffer, pairedSizesNote},
    {"pairs_dropped", hasDroppedScores, droppedScoresNote},
    {"plain_test_too_eager", plainTestOverclaims, plainTestNote},
    {"close_call_with_repeats", isCloseCallWithRepeats, closeCallNote},
});

/// One note for all the pairs to which the rule applies: it describes the first, and counts the others.
std::optional<Diagnostic> noteOnPairs(const MetricView& view, const PairRule& rule) {
    const std::vector<Comparison>& pairs = view.metric.comparisons;
    const auto applies = [&](const Comparison& pair) { return rule.applies(view, pair); };
    const auto first = std::ranges::find_if(pairs, applies);
    if (first == pairs.end()) {
        return std::nullopt;
    }

    std::string text = rule.write(view, *first);
    const auto others = static_cast<std::size_t>(std::ranges::count_if(pairs, applies) - 1);
    if (others > 0) {
        text += cat(" The same goes for ", counted(others, "more pair"), ".");
    }
    return Diagnostic::note(std::string(rule.code), std::move(text));
}

/// Names the compared models whose fold labels were shifted by one to pair them.
std::optional<Diagnostic> shiftedLabelsNote(const MetricView& view) {
    std::vector<std::string> shifted;
    for (const std::size_t model : view.analysis.pairing.shiftedModels()) {
        if (view.metric.find(model)) {
            shifted.push_back(modelName(view.study, model));
        }
    }
    if (shifted.empty() || view.metric.comparisons.empty()) {
        return std::nullopt;
    }
    return Diagnostic::note("labels_aligned",
                            cat("The labels of ", listInWords(shifted),
                                " count from 0 and others from 1, so 0 was paired with 1, 1 with 2, and so on."));
}

} // namespace

bool showsDifference(const MetricView& view, const Comparison& pair) {
    return pair.corrected && pair.corrected->pHolm < view.alpha();
}

std::string verdictForResults(const MetricView& view) {
    const Comparison pair = leadingPair(view);
    if (pair.obstacle) {
        return capitalised(withoutTest(view, pair).text);
    }
    return capitalised(conclusion(view, pair, "There was no evidence"));
}

Verdict verdictOf(const MetricView& view) {
    const Comparison pair = leadingPair(view);
    if (pair.obstacle) {
        return withoutTest(view, pair);
    }

    std::vector<std::string> details;
    if (view.hasSeveralPairs()) {
        details.push_back(cat("These are the best two of ", view.metric.ranking.size(),
                              " models; the interval is not adjusted for several pairs."));
    }
    if (plainTestOverclaims(view, pair)) {
        details.push_back(cat("A plain paired t-test would have claimed a difference (",
                              pPhrase(pair.paired->pHolm, view.alpha()),
                              "), but it is too eager, since folds share training rows."));
    }
    details.push_back(probabilitySentence(view, pair));
    return {.text = conclusion(view, pair, "No evidence"), .detail = join(details, " ")};
}

std::vector<Diagnostic> comparisonNotes(const MetricView& view) {
    std::vector<Diagnostic> notes;
    for (const PairRule& rule : pairRules) {
        if (auto note = noteOnPairs(view, rule)) {
            notes.push_back(std::move(*note));
        }
    }
    if (auto note = shiftedLabelsNote(view)) {
        notes.push_back(std::move(*note));
    }
    return notes;
}

} // namespace ncv
