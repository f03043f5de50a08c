#include "core/import/names/vocabulary.h"

#include "core/base/unicode.h"
#include "core/import/names/word_table.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/metrics/entries.h"
#include "core/study/metrics/metric.h"
#include "core/table/number_cells.h"

#include <algorithm>
#include <initializer_list>
#include <utility>

namespace ncv::inline import {
namespace {

using Words = std::vector<Word>;

constexpr std::size_t longestName = 200; // Only so much of a name is read, which bounds the time for a huge cell.

bool isPartWord(const Word& word) {
    return std::ranges::any_of(words::parts, [&](const auto& entry) { return isOneOf(word.text, entry.spellings); });
}

/// Of the parts that the words name, the one that stands first in words::parts.
std::optional<Part> strongestPart(const Words& words) {
    for (const auto& entry : words::parts) {
        if (hasAnyWord(words, entry.spellings)) {
            return entry.part;
        }
    }
    return std::nullopt;
}

std::optional<Topic> topicOfSpelling(std::string_view spelling) {
    for (const auto& entry : words::wholeNames) {
        if (isOneOf(spelling, entry.spellings)) {
            return entry.topic;
        }
    }
    return std::nullopt;
}

/// Looks up all the words as one, and then without a closing word such as "id".
std::optional<Topic> topicOfWholeName(const Words& words) {
    if (const auto topic = topicOfSpelling(lettersOf(words))) {
        return topic;
    }
    if (words.size() > 1 && isOneOf(words.back().text, words::closingWords)) {
        return topicOfSpelling(lettersOf(std::span(words).first(words.size() - 1)));
    }
    // "fold_year" says by what the folds are named.
    if (words.size() == 2 && words[0].text == "fold" && topicOfSpelling(words[1].text) == Topic::Site) {
        return Topic::Fold;
    }
    return std::nullopt;
}

Words without(Words words, std::initializer_list<std::string_view> lists) {
    std::erase_if(words, [&](const Word& word) {
        return std::ranges::any_of(lists, [&](std::string_view list) { return isOneOf(word.text, list); });
    });
    return words;
}

Words withoutMetric(Words words, const std::optional<MetricMatch>& match) {
    if (match) {
        const auto first = words.begin() + static_cast<std::ptrdiff_t>(match->first);
        words.erase(first, first + static_cast<std::ptrdiff_t>(match->count));
    }
    return words;
}

/// "best_params", "param_C", or scikit-learn's "svc__C". "n_params" is only a count.
std::optional<ColumnName> asHyperparameters(std::string_view name, const Words& words) {
    if (!hasAnyWord(words, words::allParams) && !hasAnyWord(words, words::oneParam) && !contains(name, "__")) {
        return std::nullopt;
    }
    if (isOneOf(words.front().text, words::count)) {
        return ColumnName{Topic::Other};
    }

    // What follows the word is a parameter ("param_C"); what precedes it is a model ("Best RF Params").
    const Words rest = without(words, {words::allParams, words::oneParam, words::best, "found|inner|tuned"});
    const bool endsInParameter = !rest.empty() && rest.back().begin == words.back().begin;
    const Topic topic = endsInParameter ? Topic::Parameter : Topic::Params;
    return ColumnName{.topic = topic, .extra = spelled(name, rest)};
}

/// "n_test" and "Test set size" are the fold's size; "n_train" and "n_outer_folds" are other counts.
std::optional<ColumnName> asCount(const Words& words) {
    if (!hasAnyWord(words, words::count)) {
        return std::nullopt;
    }
    const auto part = strongestPart(words);
    if (!part && !hasAnyWord(words, "fold|sample")) {
        return std::nullopt;
    }

    Words rest = without(words, {words::count, "of|the|set|fold|out|in|sample"});
    std::erase_if(rest, isPartWord);
    const bool countsHeldOutRows = rest.empty() && part != Part::Train && part != Part::Inner;
    const Topic topic = countsHeldOutRows ? Topic::Size : Topic::Other;
    return ColumnName{.topic = topic, .part = part.value_or(Part::Unstated)};
}

bool inParentheses(std::string_view name, const Word& word) {
    const std::size_t mark = name.find_last_of("([])", word.begin);
    return mark != std::string_view::npos && contains("([", name[mark]);
}

/// Whether the word says what kind of score it is, and so belongs neither to a metric's name nor to a model's.
bool describesScore(const Word& word) {
    return isPartWord(word) || isOneOf(word.text, words::score) || isOneOf(word.text, words::best) ||
           isOneOf(word.text, words::mean) || isOneOf(word.text, words::filler);
}

/// "macro" in "F1_macro", or "5" in "top 5 accuracy".
bool qualifiesMetric(std::string_view name, const Word& word) {
    return isOneOf(word.text, words::qualifiers) || isDigits(word.text) || inParentheses(name, word);
}

/// Whether the words are those of "-2 log likelihood" or "-loglik". Before another metric a dash may be a bullet, and
/// the scores' own signs tell whether they are negated.
bool hasOwnMinusSign(std::string_view name, const Words& metric) {
    const std::string_view before = name.substr(0, metric.front().begin);
    const std::string_view sign = before.substr(before.find_last_of(" (~") + 1);
    if (!isOneOf(sign, "-|−")) {
        return false;
    }
    const auto match = findMetric(metric);
    return match && idOf(match->metric) == "loglikelihood";
}

/// The words as a metric's name, which ends in "(%)" if the column's name has a percent sign.
std::string spelledAsMetric(std::string_view name, const Words& words) {
    if (words.empty()) {
        return "";
    }
    std::string metric = spelled(name, words);
    if (hasOwnMinusSign(name, words)) {
        metric.insert(0, "-");
    }
    if (contains(name, '%')) {
        metric += " (%)";
    }
    return metric;
}

/// Sorts the words of a score's name into the metric's and the left-over ones.
void nameScore(ColumnName& column, std::string_view name, const Words& words, const std::optional<MetricMatch>& match) {
    Words metric;
    Words extra;
    Words both;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const Word& word = words[i];
        const bool inMatch = match && i >= match->first && i < match->first + match->count;
        // In "kg per ha" the filler belongs to the words around it.
        const bool followsExtra = !extra.empty() && i > 0 && extra.back().begin == words[i - 1].begin;
        const bool linksExtras = followsExtra && i + 1 < words.size() && isOneOf(word.text, "per|of|by") &&
                                 !describesScore(words[i + 1]) && (!match || i + 1 != match->first);
        if (!inMatch && !linksExtras && describesScore(word)) {
            continue;
        }
        // The "Log" of "LogReg" and the "k" of "k-NN" say nothing of the metric.
        const bool startsLearner = i + 1 < words.size() && isOneOf(word.text + words[i + 1].text, words::learners);
        if (inMatch || (match && !startsLearner && qualifiesMetric(name, word))) {
            metric.push_back(word);
        } else {
            extra.push_back(word);
        }
        both.push_back(word);
    }

    column.metric = spelledAsMetric(name, metric);
    column.extra = spelled(name, extra);
    column.metricAndExtra = spelledAsMetric(name, both);

    // Unknown words before the part are a model ("svm_test"), and after it a custom metric ("test_profit").
    if (!match && !extra.empty()) {
        const auto firstPart = std::ranges::find_if(words, isPartWord);
        column.extraIsModel = firstPart == words.end() || extra.front().begin < firstPart->begin;
    }
}

/// "split0_test_score" in scikit-learn's cv_results_.
bool isSearchSplit(const Words& words) {
    constexpr std::string_view prefix = "split";
    if (words.size() < 2 || !words[0].text.starts_with(prefix)) {
        return false;
    }
    return isDigits(words[0].text.substr(prefix.size())) && isOneOf(words[1].text, "test|train");
}

/// caret's "RMSESD", in which nothing marks the second word.
bool isMetricWithSd(const Word& word) {
    constexpr std::string_view suffix = "sd";
    if (!word.text.ends_with(suffix)) {
        return false;
    }
    const Word metric{word.text.substr(0, word.text.size() - suffix.size())};
    return findMetric(Words{metric}).has_value();
}

/// A name, split into words and searched for a metric of the catalogue.
struct ParsedName {
    std::string_view text;
    Words words;
    std::optional<MetricMatch> metric;
    Words rest; ///< The words that are not the metric's.
};

std::optional<Topic> topicOfDecisiveWord(const ParsedName& name) {
    if (hasAnyWord(name.rest, "per") && hasAnyWord(name.rest, "second")) {
        return Topic::Other; // A speed, such as "eval_steps_per_second".
    }
    for (const auto& entry : words::decisiveWords) {
        for (const Word& word : name.rest) {
            if (!isOneOf(word.text, entry.spellings)) {
                continue;
            }
            // "RMSE (ms)" has a unit, not a time.
            const bool isUnit = name.metric && entry.topic == Topic::Other && inParentheses(name.text, word);
            // "duration_mae" is the error in predicting one.
            const bool isTarget = name.metric && name.metric->metric.problem == ProblemType::Regression &&
                                  entry.spellings == words::durations &&
                                  name.metric->first + name.metric->count == name.words.size();
            if (!isUnit && !isTarget) {
                return entry.topic;
            }
        }
    }
    return std::nullopt;
}

/// "RMSESD", "standard error", "auc_min".
bool namesSpread(const ParsedName& name) {
    const bool isStandardError = hasAnyWord(name.rest, "standard") && hasAnyWord(name.words, "error");
    const bool isEndOfRange = name.metric && hasAnyWord(name.rest, "min|max|low|high|lo|hi");
    return isStandardError || isEndOfRange || std::ranges::any_of(name.words, isMetricWithSd);
}

/// For a name with no word of a score: a summary ("Mean"), a chosen parameter ("best_C"), or unknown.
ColumnName asNonScore(const ParsedName& name) {
    const bool isBest = hasAnyWord(name.rest, words::best);
    if (isSummaryLabel(name.text) || (hasAnyWord(name.rest, words::mean) && !isBest)) {
        return {.topic = Topic::Spread, .isMean = true};
    }
    if (isBest) {
        return {.topic = Topic::Parameter, .extra = spelled(name.text, without(name.words, {words::best}))};
    }
    return {.topic = Topic::Unknown, .extra = std::string(name.text)};
}

/// Absent unless the name has a metric, a part or a word such as "score".
std::optional<ColumnName> asScore(const ParsedName& name) {
    const auto part = strongestPart(name.rest);
    if (!name.metric && !part && !hasAnyWord(name.rest, words::score)) {
        return std::nullopt;
    }
    // A study has no place for the training scores of the inner folds.
    if (part == Part::Inner && hasAnyWord(name.rest, "train|training")) {
        return ColumnName{Topic::Other};
    }

    ColumnName column{
        .topic = Topic::Score, .part = part.value_or(Part::Unstated), .isMean = hasAnyWord(name.rest, words::mean)};
    // "best_score" and "best_cv_score" are what the search reached.
    if (hasAnyWord(name.rest, words::best) && (!part || part == Part::CrossValidation)) {
        column.part = Part::Inner;
    }
    nameScore(column, name.text, name.words, name.metric);
    return column;
}

/// For a name that is not known as a whole, and may hold a metric.
ColumnName understandWords(std::string_view text, Words words) {
    ParsedName name{.text = text, .words = std::move(words)};
    name.metric = findMetric(name.words);
    name.rest = withoutMetric(name.words, name.metric);

    if (const auto topic = topicOfDecisiveWord(name)) {
        return {*topic};
    }
    if (namesSpread(name)) {
        return {Topic::Spread};
    }
    if (!name.metric) {
        if (auto count = asCount(name.words)) {
            return std::move(*count);
        }
    }
    if (auto score = asScore(name)) {
        return std::move(*score);
    }
    return asNonScore(name);
}

/// For a name of one level. The first rule that applies wins.
ColumnName understandLevel(std::string_view name) {
    Words words = wordsOf(leadingBytes(name, longestName));
    if (words.empty()) {
        return {isEllipsis(name) ? Topic::Other : Topic::Index};
    }
    // tidymodels marks its own columns with a point; of these only two matter.
    if (name.starts_with('.') && !isOneOf(name, ".metric|.estimate")) {
        return {Topic::Other};
    }

    const auto topic = topicOfWholeName(words);
    if (topic == Topic::Params) {
        return {Topic::Params};
    }
    if (topic) {
        return {.topic = *topic, .extra = std::string(name)};
    }

    if (auto column = asHyperparameters(name, words)) {
        return std::move(*column);
    }
    if (isSearchSplit(words)) {
        return {Topic::SearchOnly};
    }
    return understandWords(name, std::move(words));
}

/// For a name such as "CART~Accuracy". The levels that mean nothing to us are taken for a model's name.
ColumnName understandLevels(std::string_view name) {
    std::vector<std::string> known;
    std::vector<std::string> unknown;
    for (const std::string_view level : split(name, levelSeparator)) {
        const ColumnName meaning = understandLevel(trim(level));
        const bool onlyNamesModel = meaning.topic == Topic::Score && meaning.metric.empty() && meaning.extraIsModel;
        if (meaning.topic == Topic::Unknown || onlyNamesModel) {
            unknown.emplace_back(trim(level));
        } else {
            known.emplace_back(trim(level));
        }
    }
    if (known.empty()) {
        return understandLevel(join(unknown, " "));
    }

    ColumnName column = understandLevel(join(known, " "));
    if (!unknown.empty()) {
        column.metric = column.metricAndExtra;
        column.extra = join(unknown, " ");
        column.extraIsModel = column.topic != Topic::Parameter;
    }
    return column;
}

/// "out-of-sample R2" as "test R2". Absent if the name does not start with such a phrase.
std::optional<std::string> withPartPhraseReplaced(std::string_view name) {
    for (const std::string_view phrase :
         {"out-of-sample", "out of sample", "out_of_sample", "in-sample", "in_sample", "in sample"}) {
        if (lowerCase(name.substr(0, phrase.size())) == phrase) {
            return cat(phrase.starts_with("out") ? "test" : "train", name.substr(phrase.size()));
        }
    }
    return std::nullopt;
}

/// What stood between two words of the name, or a space if other words or a change of level did.
std::string_view separatorBetween(std::string_view name, const Word& left, const Word& right) {
    const std::string_view between = name.substr(left.end, right.begin - left.end);
    if (!wordsOf(between).empty() || contains(between, levelSeparator)) {
        return " ";
    }
    return between;
}

} // namespace

ColumnName understand(std::string_view name) {
    name = trim(name);
    if (const auto spelledOut = withLikelihoodRatioSpelledOut(name)) {
        return understand(*spelledOut);
    }
    if (const auto replaced = withPartPhraseReplaced(name)) {
        return understandLevel(*replaced);
    }
    if (contains(name, levelSeparator)) {
        return understandLevels(name);
    }
    return understandLevel(name);
}

std::optional<Part> partNamed(std::string_view text) {
    const Words words = without(wordsOf(leadingBytes(text, longestName)), {words::filler, words::best, words::score});
    if (!std::ranges::all_of(words, isPartWord)) {
        return std::nullopt;
    }
    return strongestPart(words);
}

std::string_view wordFor(Part part) {
    const auto* entry = std::ranges::find(words::parts, part, &words::PartEntry::part);
    return entry == words::parts.end() ? "" : entry->spellings.substr(0, entry->spellings.find('|'));
}

std::vector<std::string> unknownWordsOf(std::string_view name) {
    const Words all = wordsOf(leadingBytes(name, longestName));
    if (all.empty() || name.starts_with('.') || topicOfWholeName(all) || isUsualHyperparameter(name) ||
        isSearchSplit(all) || withLikelihoodRatioSpelledOut(name)) {
        return {};
    }
    // Whatever follows such a word is the parameter's own name.
    if (understand(name).topic == Topic::Parameter && (hasAnyWord(all, words::oneParam) || contains(name, "__"))) {
        return {};
    }

    const Words rest = without(withoutMetric(all, findMetric(all)),
                               {words::allParams, words::oneParam, words::count, words::qualifiers, words::summaries,
                                words::summaryTails, words::unitsAndTypes, words::sideWords});
    std::vector<std::string> unknown;
    for (const Word& word : rest) {
        const auto decides = [&](const words::TopicEntry& entry) { return isOneOf(word.text, entry.spellings); };
        if (!describesScore(word) && !isDigits(word.text) && !isMetricWithSd(word) &&
            std::ranges::none_of(words::decisiveWords, decides)) {
            unknown.push_back(word.text);
        }
    }
    const bool isChosenParameter = hasAnyWord(all, words::best) && isOneOf(join(unknown, ""), words::hyperparameters);
    return isChosenParameter ? std::vector<std::string>() : unknown;
}

bool isSummaryLabel(std::string_view text) {
    // This is asked of every row, so numbers and long texts are turned away before they are split into words.
    constexpr std::size_t longestLabel = 60;
    if (text.empty() || text.size() > longestLabel || (isDigit(text.front()) && !contains(text, '%'))) {
        return false;
    }

    Words words = wordsOf(replaceAll(text, "±", " "));
    if (!hasAnyWord(words, words::summaries)) {
        return isOneOf(text, "25%|50%|75%|Ø|x̄");
    }

    // Beside the words of a summary, only a metric may remain: "Mean test AUC", but not "Mean imputer".
    words = without(words, {words::summaries, words::summaryTails, words::filler, words::score});
    std::erase_if(words, [](const Word& word) { return isPartWord(word) || isDigits(word.text); });
    const auto match = findMetric(words);
    const std::size_t metricWords = match ? match->count : 0;
    return words.size() == metricWords;
}

bool namesOnlyMetric(std::string_view name) {
    const ColumnName meaning = understand(name);
    return !meaning.metric.empty() && meaning.extra.empty();
}

bool isUnitOrType(std::string_view text) {
    const bool bracketed = text.size() > 1 && contains("([<", text.front()) && contains(")]>", text.back());
    const bool isNestedType = text.starts_with("list[") || text.starts_with("struct["); // As Polars prints them.
    return bracketed || isNestedType || isOneOf(lowerCase(text), words::unitsAndTypes);
}

bool mentionsSummary(std::string_view text) {
    const Words words = wordsOf(text);
    return hasAnyWord(words, words::summaries) || hasAnyWord(words, "cv|best|worst|final");
}

bool namesCount(std::string_view name) {
    const Words words = wordsOf(name);
    if (words.empty() || isUsualHyperparameter(name) || hasAnyWord(words, words::tunedCounts)) {
        return false;
    }
    return isOneOf(words.front().text, "n|num|number|count") || isOneOf(words.back().text, "n|count|counts");
}

bool namesDuration(std::string_view name) {
    return hasAnyWord(name, words::durations);
}

bool isUsualHyperparameter(std::string_view name) {
    return isOneOf(lettersOf(wordsOf(name)), words::hyperparameters) && !withLikelihoodRatioSpelledOut(name);
}

bool mentionsLearner(std::string_view name) {
    return std::ranges::any_of(wordsOf(name), [](const Word& word) {
        return isOneOf(word.text.substr(0, word.text.find_first_of("0123456789")), words::learners);
    });
}

std::string spelled(std::string_view name, std::span<const Word> words) {
    std::string text;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0) {
            text += separatorBetween(name, words[i - 1], words[i]);
        }
        text += name.substr(words[i].begin, words[i].end - words[i].begin);
    }

    // A bracket after the last word was not copied.
    for (const auto& [open, close] : {std::pair{'(', ')'}, {'[', ']'}}) {
        if (std::ranges::count(text, open) > std::ranges::count(text, close)) {
            text += close;
        }
    }
    return text;
}

const ColumnName& NameCache::operator()(const std::string& name) {
    auto found = meanings_.find(name);
    if (found == meanings_.end()) {
        found = meanings_.emplace(name, understand(name)).first;
    }
    return found->second;
}

} // namespace ncv::inline import
