#include "core/report/prose/notes.h"

#include "core/base/text.h"
#include "core/report/number_format.h"
#include "core/report/prose/verdict.h"
#include "core/stats/folds/comparison.h"
#include "core/study/study.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace ncv::inline report {
namespace {

/// Whether the plain paired t-test finds a difference that the recommended one does not.
bool plainTestOverclaims(const MetricView& view, const Comparison& pair) {
    return pair.recommended && pair.paired && pair.paired->pHolm < view.alpha() && !showsDifference(view, pair);
}

/// A note about a pair of models: when it applies, and what it says.
struct PairRule {
    std::string_view code;
    std::string_view title;
    bool (*applies)(const MetricView&, const Comparison&);
    std::string (*write)(const MetricView&, const Comparison&);
    NoteWeight weight = NoteWeight::Caution;
};

template <NoTest Obstacle>
bool hasObstacle(const MetricView& /*view*/, const Comparison& pair) {
    return pair.obstacle == Obstacle;
}

std::string obstacleNote(const MetricView& view, const Comparison& pair) {
    return withoutTest(view, pair).fullText();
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
               pPhrase(pair.paired->pHolm, view.alpha()), ") that the ", view.testName(), " does not find (",
               pPhrase(pair.recommended->pHolm, view.alpha()), adjustment, ").");
}

bool isCloseCallWithRepeats(const MetricView& view, const Comparison& pair) {
    const double clearlySignificant = view.alpha() / 5; // 0.01 at the usual level.
    const bool hasRepeats = view.metric.models[pair.a].shape.repeats > 1 && pair.recommended && pair.corrected &&
                            pair.recommended->p != pair.corrected->p;
    return hasRepeats && pair.corrected->pHolm > clearlySignificant && pair.corrected->pHolm < view.alpha();
}

std::string closeCallNote(const MetricView& view, const Comparison& pair) {
    return cat("The corrected t-test takes repeats for new data, so for ", bothNames(view, pair), " its ",
               pPhrase(pair.corrected->pHolm, view.alpha()), " is weaker than it looks. The verdict rests on ",
               pPhrase(pair.recommended->pHolm, view.alpha()), ".");
}

constexpr auto pairRules = std::to_array<PairRule>({
    {"different_folds", "Some models have other folds", hasObstacle<NoTest::DifferentFolds>, obstacleNote},
    {"too_few_pairs", "Too few folds pair up", hasObstacle<NoTest::TooFewPairs>, obstacleNote},
    {"constant_difference", "Two models differ by the same amount in every fold",
     hasObstacle<NoTest::ConstantDifference>, obstacleNote},
    {"no_ratio", "The test needs the test/train ratio", hasObstacle<NoTest::NoRatio>, obstacleNote},
    {"paired_sizes_differ", "Paired folds differ in size", pairedSizesDiffer, pairedSizesNote},
    {"pairs_dropped", "Some scores have no partner", hasDroppedScores, droppedScoresNote},
    {"plain_test_too_eager", "A plain t-test would overstate a difference", plainTestOverclaims, plainTestNote,
     NoteWeight::Explanation},
    {"close_call_with_repeats", "The corrected test overstates a difference", isCloseCallWithRepeats, closeCallNote,
     NoteWeight::Explanation},
});

/// One note for all the pairs to which the rule applies: it describes the first, and counts the others.
std::optional<Diagnostic> noteOnPairs(const MetricView& view, const PairRule& rule) {
    const std::vector<Comparison>& pairs = view.metric.comparisons();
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
    return Diagnostic::note({rule.code, rule.title}, std::move(text));
}

/// Names the compared models whose fold labels were shifted by one to pair them.
std::optional<Diagnostic> shiftedLabelsNote(const MetricView& view) {
    std::vector<std::string> shifted;
    for (const std::size_t model : view.analysis.pairing->shiftedModels()) {
        if (view.metric.find(model)) {
            shifted.push_back(modelName(view.study, model));
        }
    }
    if (shifted.empty() || view.metric.comparisons().empty()) {
        return std::nullopt;
    }
    return Diagnostic::note({"labels_aligned", "Fold labels were shifted to pair them"},
                            cat("The labels of ", listInWords(shifted),
                                " count from 0 and others from 1, so 0 was paired with 1, 1 with 2, and so on."));
}

} // namespace

std::vector<Diagnostic> comparisonNotes(const MetricView& view, NoteChoice choice) {
    std::vector<Diagnostic> notes;
    for (const PairRule& rule : pairRules) {
        if (isChosen(rule.weight, choice)) {
            appendIfAny(notes, noteOnPairs(view, rule));
        }
    }
    if (auto note = shiftedLabelsNote(view); note && isChosen(NoteWeight::Caution, choice)) {
        notes.push_back(std::move(*note));
    }
    return notes;
}

} // namespace ncv::inline report
