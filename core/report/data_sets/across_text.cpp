#include "core/report/data_sets/across_text.h"

#include "core/base/text.h"
#include "core/report/number_format.h"
#include "core/stats/data_sets/across_data_sets.h"
#include "core/stats/data_sets/friedman.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

namespace ncv::inline report {
namespace {

constexpr std::size_t mostNamesInVerdict = 3;

/// How the others stand to one model, which is usually the best ranked, by their names.
struct StandingsAcross {
    std::vector<std::string> beaten;
    std::vector<std::string> unseparated;
    std::vector<std::string> better; ///< Models that lose more often, but win by more.
    std::vector<std::string> level;  ///< Models with the best one's mean rank. Each is in one of the other lists too.
};

StandingsAcross standingsAcross(const AcrossView& view, std::size_t best) {
    const AcrossDataSets& across = view.across;
    StandingsAcross standings;
    for (const std::size_t other : across.ranking) {
        if (other == best) {
            continue;
        }
        const PairAcross pair = across.pair(best, other);
        if (!view.separates(pair)) {
            standings.unseparated.push_back(view.nameOf(other));
        } else {
            (pair.favoursA ? standings.beaten : standings.better).push_back(view.nameOf(other));
        }
        if (across.models[other].meanRank == across.models[best].meanRank) {
            standings.level.push_back(view.nameOf(other));
        }
    }
    return standings;
}

/// "svm and knn", or "7 of the 19 others".
std::string someOthers(const AcrossView& view, const std::vector<std::string>& names) {
    const std::size_t others = view.across.models.size() - 1;
    if (names.size() == others && others > 1) {
        return others == 2 ? "both others" : cat("all ", others, " others");
    }
    return names.size() <= mostNamesInVerdict ? listInWords(names) : cat(names.size(), " of the ", others, " others");
}

bool hasTooFewDataSets(const AcrossView& view) {
    return view.across.rankedRows < view.across.dataSetsNeeded(view.alpha());
}

/// What follows "svm ranks best over 9 data sets".
std::string conclusionOf(const AcrossView& view, const StandingsAcross& standings) {
    if (hasTooFewDataSets(view)) {
        return ", but that is too few for the test of pairs to separate two models.";
    }
    if (!standings.better.empty()) {
        return cat(", but the test of pairs favours ", someOthers(view, standings.better), ".");
    }
    if (standings.beaten.empty()) {
        return cat(", but no test separates it from ",
                   standings.unseparated.size() > 1 ? "any other model" : standings.unseparated.front(), ".");
    }
    return cat(", and is shown to beat ", someOthers(view, standings.beaten), ".");
}

/// Friedman's test in words that do not seem to contradict the pairs. Empty if there is none to report.
std::string friedmanInWords(const AcrossView& view) {
    const std::optional<FriedmanTest>& test = view.across.friedman;
    if (!test || !view.hasSeveralPairs()) {
        return "";
    }
    const std::string p = pPhrase(test->p, view.alpha());
    const bool separatesAny =
        std::ranges::any_of(view.across.pairs, [&](const PairAcross& pair) { return view.separates(pair); });
    if (test->p < view.alpha()) {
        return cat("Friedman’s test finds that the ranks differ (", p, ")",
                   separatesAny ? "." : ", but cannot say between which models.");
    }
    return separatesAny
               ? cat("Friedman’s test, which ignores the size of the differences, finds no difference (", p, ").")
               : cat("Friedman’s test finds no difference among the ranks either (", p, ").");
}

/// "was better than svm, and could not be told apart from knn".
std::string findingsOf(const AcrossView& view, const StandingsAcross& standings) {
    std::vector<std::string> findings;
    for (const auto& [names, finding] : {std::pair{&standings.beaten, "was better than "},
                                         {&standings.better, "was worse than "},
                                         {&standings.unseparated, "could not be told apart from "}}) {
        if (!names->empty()) {
            findings.push_back(cat(finding, someOthers(view, *names)));
        }
    }
    return join(findings, ", and ");
}

/// On the model that the user compares with the rest. Empty if that is the best.
std::string standingOfReference(const AcrossView& view) {
    const std::size_t reference = view.reference();
    if (reference == view.across.ranking.front() || hasTooFewDataSets(view)) {
        return "";
    }
    return cat(view.nameOf(reference), " had a mean rank of ", view.meanRankText(reference), ". It ",
               findingsOf(view, standingsAcross(view, reference)), ".");
}

std::string recordAgainstRunnerUp(const AcrossView& view) {
    const PairAcross pair = view.across.pair(view.across.ranking[0], view.across.ranking[1]);
    return cat("Against ", view.nameOf(pair.b), " it has ", counted(pair.wins, "win"), ", ", counted(pair.ties, "tie"),
               " and ", pair.losses, pair.losses == 1 ? " loss (" : " losses (",
               view.hasSeveralPairs() ? "adjusted " : "", pPhrase(pair.pHolm, view.alpha()), ").");
}

} // namespace

Verdict verdictAcross(const AcrossView& view) {
    const AcrossDataSets& across = view.across;
    if (!view.isRanked()) {
        return {"The models cannot be ranked: fewer than two data sets have them all.", missingModelsText(view)};
    }
    if (!across.friedman) {
        return {cat("The models have the same ", view.labelInSentence(), " on each of the ",
                    counted(across.rankedRows, "data set"), "."),
                "There is no difference to test."};
    }

    const StandingsAcross standings = standingsAcross(view, across.ranking.front());
    const std::size_t best = across.ranking.front();
    const std::string lead =
        standings.level.empty() ? " ranks best" : cat(" shares the best rank with ", someOthers(view, standings.level));
    std::vector<std::string> details{cat("Its mean rank by ", view.labelInSentence(), " is ", view.meanRankText(best),
                                         " among ", counted(across.models.size(), "model"), "."),
                                     recordAgainstRunnerUp(view)};
    if (hasTooFewDataSets(view)) {
        details.push_back(cat("Whatever the scores, it takes ",
                              counted(across.dataSetsNeeded(view.alpha()), "data set"), " to reach the level",
                              view.hasSeveralPairs() ? cat(" with ", counted(across.models.size(), "model")) : "",
                              "."));
    }
    details.push_back(friedmanInWords(view));
    details.push_back(standingOfReference(view));
    if (!standings.unseparated.empty()) {
        details.emplace_back("Models that no test separates may still differ.");
    }
    std::erase(details, "");
    return {
        cat(view.nameOf(best), lead, " over ", counted(across.rankedRows, "data set"), conclusionOf(view, standings)),
        join(details, " ")};
}

std::string friedmanFigures(const AcrossView& view) {
    const std::optional<FriedmanTest>& test = view.across.friedman;
    if (!test || !view.hasSeveralPairs()) {
        return "";
    }
    const std::size_t degrees = view.across.models.size() - 1;
    const std::string chiSquared = cat("Friedman’s test gave χ²(", degrees, ") = ", fixedText(test->chiSquared, 2),
                                       ", ", pPhrase(test->p, view.alpha()));
    if (!std::isfinite(test->f)) {
        return cat(chiSquared, "; Iman and Davenport’s F is undefined, as all data sets agree on the ranks.");
    }
    return cat(chiSquared, " (Iman and Davenport’s F(", degrees, ", ", degrees * (view.across.rankedRows - 1),
               ") = ", fixedText(test->f, 2), ", ", pPhrase(test->pOfF, view.alpha()), ").");
}

std::vector<std::string> methodsAcross(const std::vector<AcrossView>& views) {
    std::vector<std::string> sentences;
    sentences.emplace_back("Across data sets, the models were ranked by their mean score on each, with rank 1 for "
                           "the best and shared ranks for ties (Demšar 2006).");
    if (std::ranges::any_of(views,
                            [](const AcrossView& view) { return view.across.rankedRows < view.across.rows.size(); })) {
        sentences.emplace_back("A data set on which any model lacked a score was left out; nothing was imputed.");
    }

    const auto lacksFolds = [](const ModelAnalysis& model) {
        return model.summary.mean && model.summary.n < model.folds.size();
    };
    if (std::ranges::any_of(views.front().analysis.metrics, [&](const MetricAnalysis& metric) {
            return std::ranges::any_of(metric.models, lacksFolds);
        })) {
        sentences.emplace_back("Where only some folds of a model lacked a score, its mean was that of the others.");
    }

    std::string pairs = "Each pair was compared by a two-sided Wilcoxon signed-rank test on those means (Benavoli et "
                        "al. 2016), leaving out data sets on which the two tied";
    if (std::ranges::any_of(views, &AcrossView::hasSeveralPairs)) {
        sentences.emplace_back("The ranks were compared by Friedman’s test with the correction for ties, and by "
                               "its F form (Iman and Davenport 1980).");
        pairs += ", and the p-values were adjusted over all pairs (Holm 1979)";
    }
    sentences.push_back(cat(pairs, views.size() > 1 ? ", for each metric by itself." : "."));
    sentences.emplace_back("These tests assume that the data sets are independent.");
    return sentences;
}

std::string resultsAcross(const AcrossView& view) {
    const AcrossDataSets& across = view.across;
    if (!view.isRanked() || !across.friedman) {
        return verdictAcross(view).text;
    }

    const StandingsAcross standings = standingsAcross(view, across.ranking.front());
    const std::size_t best = across.ranking.front();
    const std::string shared = standings.level.empty() ? "" : cat(", shared with ", someOthers(view, standings.level));
    std::vector<std::string> sentences{cat("Over ", counted(across.rankedRows, "data set"), ", ", view.nameOf(best),
                                           " had the best mean rank by ", view.labelInSentence(), " of the ",
                                           counted(across.models.size(), "model"), ", ", view.meanRankText(best),
                                           shared, "."),
                                       friedmanFigures(view)};

    const std::string_view adjusted = view.hasSeveralPairs() ? "Holm-adjusted " : "";
    const std::string alpha = roundedText(view.alpha(), 3);
    if (hasTooFewDataSets(view)) {
        sentences.push_back(cat("With so few data sets, no ", adjusted, "Wilcoxon test could reach p < ", alpha, "."));
    } else {
        sentences.push_back(
            cat("In ", adjusted, "Wilcoxon tests at p < ", alpha, ", it ", findingsOf(view, standings), "."));
        sentences.push_back(standingOfReference(view));
    }
    sentences.push_back(missingModelsText(view));
    std::erase(sentences, "");
    return join(sentences, " ");
}

} // namespace ncv::inline report
