#include "core/report/prose/verdict.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/number_format.h"
#include "core/stats/folds/summary.h"
#include "core/study/metrics/metric.h"

#include <cmath>
#include <span>
#include <string_view>
#include <vector>

namespace ncv::inline report {
namespace {

constexpr std::size_t mostRivalsNamed = 7;

/// How the model with the best mean stands to the others.
struct Standings {
    /// The best two. With failed folds the paired ones can favour the runner-up, which then comes first.
    Comparison leading;
    std::vector<std::size_t> beaten;      ///< The test finds these worse than the best model.
    std::vector<std::size_t> inseparable; ///< The test finds no difference between these and the best model.
};

bool favoursFirst(const MetricView& view, const Comparison& pair) {
    return signOf(view.metric.direction) * *pair.difference >= 0;
}

Standings standingsOf(const MetricView& view) {
    const std::vector<std::size_t>& ranking = view.metric.ranking;
    Standings standings{.leading = view.metric.comparison(ranking[0], ranking[1])};
    if (!standings.leading.obstacle && !favoursFirst(view, standings.leading)) {
        standings.leading = standings.leading.reversed();
    }
    for (const std::size_t other : std::span(ranking).subspan(1)) {
        const Comparison pair = view.metric.comparison(ranking[0], other);
        if (pair.obstacle) {
            continue;
        }
        if (!showsDifference(view, pair)) {
            standings.inseparable.push_back(other);
        } else if (favoursFirst(view, pair)) {
            standings.beaten.push_back(other);
        }
    }
    return standings;
}

/// "A, B and C", or "5 other models".
std::string namesOf(const MetricView& view, const std::vector<std::size_t>& models) {
    if (models.size() > mostRivalsNamed) {
        return counted(models.size(), "other model");
    }
    const std::vector<std::string> names =
        transformed(models, [&](std::size_t model) { return nameInSentence(view, model); });
    return listInWords(names);
}

/// "0.008", or "less than 0.001" where rounding would show no lead.
std::string leadText(const MetricView& view, const Comparison& pair) {
    const NumberFormat format = view.format;
    const double lead = std::abs(*pair.difference);
    if (!format.scientific && format(lead) == format(0.0)) {
        return cat("less than ", format(std::pow(10.0, -format.decimals)));
    }
    return format(lead);
}

/// The figures behind a lead. An interval is not adjusted for several pairs, so it never stands beside an adjusted p.
std::string evidenceOf(const MetricView& view, const Comparison& pair) {
    const std::string p = pPhrase(pair.recommended->pHolm, view.alpha());
    if (view.hasSeveralPairs()) {
        return cat("Holm-adjusted ", p);
    }
    // Of the lead, which is positive whichever way the metric runs.
    const Comparison oriented = view.metric.direction == Direction::Higher ? pair : pair.reversed();
    return cat(view.level(), " CI ", view.format(*oriented.recommendedInterval), "; ", p);
}

std::string pairedFoldsPhrase(const Comparison& pair) {
    return pair.dropped > 0 ? cat(" on the ", counted(pair.n, "fold"), " that both have scored") : "";
}

/// Sums of the same scores in another order differ by rounding error.
bool haveEqualMeans(const MetricView& view, const Comparison& pair) {
    const double a = *view.metric.models[pair.a].summary.estimate;
    const double b = *view.metric.models[pair.b].summary.estimate;
    constexpr double roundingError = 1e-13;
    return std::abs(a - b) <= roundingError * std::abs(a);
}

/// Where it is not known which way is better, a model only scores higher or lower.
std::string_view isAheadOf(const MetricView& view) {
    if (!view.metric.directionAssumed) {
        return " is better than ";
    }
    return view.metric.direction == Direction::Higher ? " scores higher than " : " scores lower than ";
}

std::string_view wasAheadOf(const MetricView& view) {
    if (!view.metric.directionAssumed) {
        return "was better than ";
    }
    return view.metric.direction == Direction::Higher ? "scored higher than " : "scored lower than ";
}

std::string headlineOf(const MetricView& view, const Standings& standings) {
    const Comparison& pair = standings.leading;
    const std::size_t others = view.metric.ranking.size() - 1;
    const std::string best = nameInSentence(view, view.metric.ranking.front());
    if (showsDifference(view, pair)) {
        if (others > 1 && standings.beaten.size() == others) {
            return cat(best, isAheadOf(view), "each of the other ", counted(others, "model"), ".");
        }
        const std::string finding = cat(nameInSentence(view, pair.a), isAheadOf(view), nameInSentence(view, pair.b));
        if (pair.a == view.metric.ranking.front() && !standings.inseparable.empty()) {
            return cat(finding, ", but cannot be told apart from ", namesOf(view, standings.inseparable), ".");
        }
        return finding + ".";
    }
    if (haveEqualMeans(view, pair)) {
        return cat(bothNames(view, pair), " have the same estimate.");
    }
    return cat(best, " scores ", view.bestWord(), ", but cannot be told apart from ",
               namesOf(view, standings.inseparable), ".");
}

} // namespace

bool showsDifference(const MetricView& view, const Comparison& pair) {
    return pair.recommended && pair.recommended->pHolm < view.alpha();
}

std::string nameInSentence(const MetricView& view, std::size_t model) {
    constexpr std::size_t longestName = 80;
    return shortenedInMiddle(view.metric.models[model].name, longestName);
}

std::string bothNames(const MetricView& view, const Comparison& pair) {
    return cat(nameInSentence(view, pair.a), " and ", nameInSentence(view, pair.b));
}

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
        return {cat(start, "the test needs the test/train ratio."),
                "Each repeat has a single fold, so the ratio does not follow from the design."};
    default:
        return {cat(start, "one of them has no valid outer scores."), "Correct the marked cells, or enter its scores."};
    }
}

Verdict verdictOf(const MetricView& view) {
    const Standings standings = standingsOf(view);
    const Comparison& pair = standings.leading;
    if (pair.obstacle) {
        return withoutTest(view, pair);
    }

    const std::string best = nameInSentence(view, view.metric.ranking.front());
    const std::string noEvidence =
        cat("no evidence of a difference (", evidenceOf(view, pair), "). That does not show that the two are equal.");
    if (haveEqualMeans(view, pair) && !showsDifference(view, pair)) {
        return {headlineOf(view, standings), cat("There is ", noEvidence)};
    }

    const std::string leader = pair.a == view.metric.ranking.front() ? "It" : nameInSentence(view, pair.a);
    std::string detail = cat(leader, " leads ", nameInSentence(view, pair.b), " by ", leadText(view, pair), " in ",
                             view.labelInSentence(), pairedFoldsPhrase(pair));
    if (!showsDifference(view, pair)) {
        detail += cat(", but there is ", noEvidence);
    } else {
        detail += cat(" (", evidenceOf(view, pair), ").");
    }
    if (pair.a != view.metric.ranking.front()) {
        detail += cat(" ", best, " has the ", view.bestWord(), " mean, but the two means cover different folds.");
    } else if (showsDifference(view, pair) && !standings.inseparable.empty()) {
        detail += cat(" Its lead over ", namesOf(view, standings.inseparable), " is less certain from fold to fold.");
    }
    return {headlineOf(view, standings), detail};
}

std::string verdictForResults(const MetricView& view) {
    const Standings standings = standingsOf(view);
    const Comparison& pair = standings.leading;
    if (pair.obstacle) {
        return withoutTest(view, pair).text;
    }

    const std::size_t runnerUp = view.metric.ranking[1];
    const std::string leader = pair.b == runnerUp ? "It" : nameInSentence(view, pair.a);
    const std::string lead = cat(nameInSentence(view, pair.b), " by ", leadText(view, pair), pairedFoldsPhrase(pair));
    const std::string inconclusive = cat(evidenceOf(view, pair), "), which does not show that the two are equivalent.");
    std::string text;
    if (showsDifference(view, pair)) {
        text = cat(leader, " ", wasAheadOf(view), lead, " (", evidenceOf(view, pair), ").");
    } else if (haveEqualMeans(view, pair)) {
        text = cat(nameInSentence(view, runnerUp), " had the same estimate (difference 0; ", inconclusive);
    } else {
        text = cat(leader, " led ", lead, ", but there was no evidence of a difference (", inconclusive);
    }

    if (pair.b != runnerUp) {
        text.insert(0, "The best two means cover different folds, and cannot be compared directly. ");
    }

    return text;
}

std::string verdictOnTheRest(const MetricView& view) {
    const Standings standings = standingsOf(view);
    const std::size_t runnerUp = view.metric.ranking[1];
    std::vector<std::size_t> beaten = standings.beaten;
    std::vector<std::size_t> inseparable = standings.inseparable;
    std::erase(beaten, runnerUp);
    std::erase(inseparable, runnerUp);
    std::vector<std::string> clauses;
    if (!beaten.empty()) {
        const std::string_view each = beaten.size() > 1 ? "each " : "";
        clauses.push_back(cat(wasAheadOf(view), namesOf(view, beaten), " (", each, "adjusted p < ",
                              roundedText(view.alpha(), 3), ")"));
    }
    if (!inseparable.empty()) {
        clauses.push_back(cat("could not be told apart from ", namesOf(view, inseparable)));
    }
    if (clauses.empty() || standings.leading.obstacle) {
        return "";
    }
    return cat(nameInSentence(view, view.metric.ranking.front()), " ", join(clauses, ", and "), ".");
}

} // namespace ncv::inline report
