#include "core/study/metrics/catalogue.h"

#include "core/study/metrics/entries.h"

#include <algorithm>
#include <array>
#include <map>

namespace ncv::inline study {
namespace {

constexpr std::string_view negations = "neg|negative|negated";
constexpr std::string_view decorations = "score|scores|scorer|classif|regr|surv";
/// These may stand before a metric, with or without a number, and cannot turn it round.
constexpr std::string_view plainQualifiers =
    "test|testing|train|training|val|valid|validation|eval|dev|cv|oof|oob|outer|inner|nested|holdout|held|out|of|"
    "sample|cross|validated|fold|folds|set|best|final|mean|avg|average|median|overall|total|pooled|macro|micro|"
    "weighted|unweighted|samples|binary|multi|multiclass|multilabel|categorical|sparse|one|hot|ovr|ovo|per|class|top|k|"
    "adj|adjusted|pseudo|balanced|pos|positive|absolute|abs|squared|null|prediction|generalization|generalisation|"
    "classification|regression|pixel|subset|roc|pearson|spearman|rank|cohen|harrell|uno|s|log|ln";
/// Beside these a metric has other bounds: log(MSE) can be negative.
constexpr std::string_view transformations = "log|log10|ln|db";
/// Beside these, more is better whatever the metric: "RMSE improvement", "CRPS skill".
constexpr std::string_view benefits = "gain|improvement|skill|explained|d2";
/// These turn a metric round: "accuracy drop", "RMSE reduction".
constexpr std::string_view reversals = "drop|reduction|decrease|minus|inverse|inv|inverted|complement|reciprocal";
/// These compare a metric with something else, which may or may not turn it round.
constexpr std::string_view comparisons = "delta|diff|difference|change|increase|excess|ratio|relative|scaled";
/// These make a shortfall of a metric: "AUC gap", "accuracy regret".
constexpr std::string_view shortfalls = "dist|distance|gap|deficit|shortfall|regret|degradation";

/// Most often a loss, but each also names a figure that is better when high, or best at 0.
constexpr std::string_view spellingsOfEitherDirection = "gamma|ssr|msd";

bool mayTurnMetric(const Word& word) {
    return isOneOf(word.text, benefits) || isOneOf(word.text, reversals) || isOneOf(word.text, comparisons);
}

bool isPlainQualifier(const Word& word) {
    const std::string_view letters = std::string_view(word.text).substr(0, word.text.find_first_of("0123456789"));
    return isDigits(word.text) || isOneOf(letters, plainQualifiers) || isOneOf(letters, decorations);
}

MetricKind kindOfEntry(const KnownMetric& entry) {
    MetricKind kind{.id = std::string(idOf(entry)),
                    .bounds = entry.bounds,
                    .problem = entry.problem,
                    .needsSeveralRows = entry.needsSeveralRows};
    if (!isBestAtTarget(kind.id)) {
        kind.direction = entry.direction;
    }
    return kind;
}

/// A metric that only resembles the entry. It has no direction, but its id tells which to assume.
MetricKind kindResembling(const KnownMetric& entry) {
    MetricKind kind = kindOfEntry(entry);
    kind.direction.reset();
    kind.bounds = {};
    return kind;
}

/// A metric of which only the likely direction can be told.
MetricKind kindLikely(Direction direction) {
    if (direction == Direction::Lower) {
        return kindResembling(*entrySpelled("loss"));
    }
    return {};
}

/// A metric's name, taken apart.
struct NameParts {
    std::string_view plain; ///< Without "neg_".
    bool isNegated = false;
    std::vector<Word> words; ///< The words of `plain`.
    std::optional<MetricMatch> match;

    std::span<const Word> before() const { return std::span(words).first(match->first); }
    std::span<const Word> own() const { return std::span(words).subspan(match->first, match->count); }
    std::span<const Word> after() const { return std::span(words).subspan(match->first + match->count); }
};

NameParts searchedName(std::string_view name) {
    NameParts parts{.plain = name, .words = wordsOf(name)};
    parts.match = findMetricInItsName(parts.words);
    return parts;
}

/// The sign is all that tells these from each other and from a learning rate, and words do not keep it.
struct SignedName {
    std::string_view spelling;
    std::string_view meaning;
};
constexpr auto likelihoodRatios = std::to_array<SignedName>({
    {"lr+", "positive likelihood ratio"},
    {"lr-", "negative likelihood ratio"},
    {"lr−", "negative likelihood ratio"},
});

NameParts partsOfName(std::string_view name) {
    for (const SignedName& ratio : likelihoodRatios) {
        if (name.size() == ratio.spelling.size() && lowerCase(name) == ratio.spelling) {
            return searchedName(ratio.meaning);
        }
    }
    NameParts whole = searchedName(trim(name));
    // In "negative predictive value", the word belongs to the metric.
    const bool startsWithMetric = whole.match && whole.match->first == 0;
    if (whole.words.size() < 2 || !isOneOf(whole.words[0].text, negations) || startsWithMetric) {
        return whole;
    }

    NameParts rest = searchedName(whole.plain.substr(whole.words[1].begin));
    // Only losses are negated to make scores. "Negative recall" is the recall of the negative class.
    if (rest.match && rest.match->metric.direction == Direction::Higher) {
        return whole;
    }
    rest.isNegated = true;
    return rest;
}

/// "1-AUC", "100 - accuracy", "-2 log likelihood" and "1/RMSE", but not "5-fold AUC".
bool startsWithArithmetic(const NameParts& parts) {
    std::string start = replaceAll(parts.plain.substr(0, parts.own().front().begin), "−", "-");
    std::erase_if(start, [](char c) { return c == ' ' || c == '('; });
    // The sign may have been lost, as in a log, but a log-likelihood is only ever doubled to be negated.
    const bool isDoubledLikelihood = isOneOf(start, "2|2*") && idOf(parts.match->metric) == "loglikelihood";
    return start.starts_with('-') || isOneOf(start, "1-|100-|1/") || isDoubledLikelihood;
}

/// The words after the metric, up to a condition ("TPR at FPR 0.1") or a remark in brackets.
std::span<const Word> closingWords(const NameParts& parts) {
    const std::size_t bracket = parts.plain.find_first_of("([@", parts.own().back().end);
    const std::span<const Word> after = parts.after();
    const auto end =
        std::ranges::find_if(after, [&](const Word& word) { return word.text == "at" || word.begin > bracket; });
    return {after.begin(), end};
}

/// The direction to assume where the name makes something else of its metric. Absent if it does not.
std::optional<Direction> directionOfDerived(const NameParts& parts) {
    const Direction own = parts.match->metric.direction;
    std::vector<Word> beside(parts.before().begin(), parts.before().end());
    if (!parts.after().empty()) {
        beside.push_back(parts.after().front());
    }

    if (hasAnyWord(beside, benefits)) {
        return Direction::Higher;
    }
    if (hasAnyWord(beside, reversals) || startsWithArithmetic(parts)) {
        return own == Direction::Higher ? Direction::Lower : Direction::Higher;
    }
    if (own == Direction::Higher && hasAnyWord(beside, shortfalls)) {
        return Direction::Lower;
    }
    if (hasAnyWord(beside, comparisons)) {
        return own;
    }
    return std::nullopt;
}

/// Whether the name is its metric, give or take words that cannot turn it, such as "test" or a target's name after it.
bool isSurelyItsMetric(const NameParts& parts) {
    if (!std::ranges::all_of(parts.before(), isPlainQualifier) || isLossOfScore(parts.own())) {
        return false;
    }
    if (parts.own().size() == 1 && hasAnyWord(parts.own(), spellingsOfEitherDirection)) {
        return false;
    }
    const std::span<const Word> closing = closingWords(parts);
    const auto other = findMetric(closing);
    const bool isContradicted = other && other->metric.direction != parts.match->metric.direction;
    return !isContradicted && std::ranges::none_of(closing, mayTurnMetric);
}

MetricKind kindOfParts(const NameParts& parts) {
    if (!parts.match) {
        return {};
    }
    if (const auto direction = directionOfDerived(parts)) {
        return kindLikely(*direction);
    }

    const KnownMetric& entry = parts.match->metric;
    const bool isTransformed =
        hasAnyWord(parts.before(), transformations) || hasAnyWord(parts.after(), transformations);
    if (!isSurelyItsMetric(parts)) {
        return isTransformed ? kindLikely(entry.direction) : kindResembling(entry);
    }
    MetricKind kind = kindOfEntry(entry);
    if (isTransformed) {
        kind.bounds = {};
    }
    return kind;
}

/// Whether the entry's label says all that the name does.
bool isJustEntry(const NameParts& parts) {
    if (!parts.match || contains(parts.plain, '%') || !entryNamed(parts.own()) || startsWithArithmetic(parts)) {
        return false;
    }
    const auto isDecoration = [](const Word& word) { return isOneOf(word.text, decorations); };
    return std::ranges::all_of(parts.before(), isDecoration) && std::ranges::all_of(parts.after(), isDecoration);
}

/// "Macro F1" for scikit-learn's "f1_macro", and the like. Absent for any other name.
std::optional<std::string> labelOfAverage(const NameParts& parts) {
    static const std::map<std::string, std::string> averages{
        {"macro", "Macro"}, {"micro", "Micro"}, {"weighted", "Weighted"}};
    if (!parts.match || !parts.before().empty() || parts.after().size() != 1 || !entryNamed(parts.own()) ||
        !parts.plain.ends_with(cat("_", parts.after().front().text))) {
        return std::nullopt;
    }
    const auto average = averages.find(parts.after().front().text);
    if (average == averages.end()) {
        return std::nullopt;
    }
    const std::string_view label = parts.match->metric.label;
    const bool isPlainWord = label.size() > 1 && label.substr(1) == lowerCase(label.substr(1)) && isLetter(label[1]);
    return cat(average->second, " ", isPlainWord ? lowerCase(label) : std::string(label));
}

} // namespace

MetricKind metricKindOf(std::string_view name) {
    const NameParts parts = partsOfName(name);
    MetricKind kind = kindOfParts(parts);
    kind.namedNegative = parts.isNegated;
    // Papers mark the better way with an arrow.
    if (!kind.direction && contains(name, "↓") != contains(name, "↑")) {
        kind.direction = contains(name, "↓") ? Direction::Lower : Direction::Higher;
    }
    if (contains(parts.plain, '%')) {
        kind.bounds = {kind.bounds.low * 100, kind.bounds.high * 100};
    }
    return kind;
}

std::optional<std::string> withLikelihoodRatioSpelledOut(std::string_view name) {
    for (const SignedName& ratio : likelihoodRatios) {
        const std::size_t start = name.size() - std::min(name.size(), ratio.spelling.size());
        const bool startsWord = start == 0 || !isLetter(name[start - 1]);
        if (startsWord && name.ends_with(ratio.spelling.back()) && lowerCase(name.substr(start)) == ratio.spelling) {
            return cat(name.substr(0, start), ratio.meaning);
        }
    }
    return std::nullopt;
}

MetricKind metricKindWithId(std::string_view id) {
    if (const KnownMetric* entry = entrySpelled(id)) {
        return kindOfEntry(*entry);
    }
    return {.id = std::string(id)};
}

std::string plainMetricName(std::string_view name) {
    const std::string_view plain = partsOfName(name).plain;
    return std::string(plain.empty() ? "score" : plain);
}

std::string metricLabel(std::string_view name) {
    const NameParts parts = partsOfName(name);
    if (isJustEntry(parts)) {
        return std::string(parts.match->metric.label);
    }
    if (auto label = labelOfAverage(parts)) {
        return std::move(*label);
    }
    if (parts.plain.empty() || parts.plain == "score") {
        return "Score";
    }
    return std::string(parts.plain);
}

std::string metricKey(std::string_view name) {
    std::string label = metricLabel(name);
    if (label == "AUC") {
        label = "ROC AUC"; // The two are shown as they were named, but are one metric.
    }

    const std::string key = cat(partsOfName(name).isNegated ? "-" : "", lettersOf(wordsOf(label)));
    return key.empty() ? label : key;
}

std::vector<std::string> commonMetrics(ProblemType problem) {
    if (problem == ProblemType::Survival) {
        return {"C-index", "ROC AUC", "Brier score"};
    }
    if (problem == ProblemType::Regression) {
        return {"RMSE", "MAE", "MSE", "MAPE", "R²"};
    }
    return {"Accuracy", "Balanced accuracy", "Precision",   "Recall",    "F1", "ROC AUC", "PR AUC", "MCC",
            "Kappa",    "Log loss",          "Brier score", "Error rate"};
}

} // namespace ncv::inline study
