#include "core/import/names/vocabulary.h"

#include "core/import/names/word_table.h"
#include "core/study/metrics/catalogue.h"
#include "core/table/number_lists.h"

#include <algorithm>
#include <initializer_list>
#include <utility>
#include <vector>

namespace ncv {
namespace {

using Words = std::vector<Word>;
constexpr std::size_t longestName = 200;

bool has(const Words& words, std::string_view list) {
    return std::ranges::any_of(words, [&](const Word& word) { return isOneOf(word.text, list); });
}

std::string joined(std::span<const Word> words) {
    std::string text;
    for (const Word& word : words) {
        text += word.text;
    }
    return text;
}

std::optional<Part> partOf(std::string_view word) {
    const auto found =
        std::ranges::find_if(words::parts, [&](const auto& entry) { return isOneOf(word, entry.spellings); });
    return found == words::parts.end() ? std::nullopt : std::optional(found->part);
}

std::optional<Part> strongestPart(const Words& words) {
    const auto found =
        std::ranges::find_if(words::parts, [&](const auto& entry) { return has(words, entry.spellings); });
    return found == words::parts.end() ? std::nullopt : std::optional(found->part);
}

std::optional<Topic> topicOfWholeName(const Words& words) {
    const bool closes = words.size() > 1 && isOneOf(words.back().text, words::closingWords);
    for (const std::string& spelling :
         {joined(words), joined(std::span(words).first(words.size() - (closes ? 1 : 0)))}) {
        for (const auto& entry : words::wholeNames) {
            if (isOneOf(spelling, entry.spellings)) {
                return entry.topic;
            }
        }
    }
    return std::nullopt;
}

Words without(Words words, std::initializer_list<std::string_view> lists) {
    std::erase_if(words, [&](const Word& word) {
        return std::ranges::any_of(lists, [&](std::string_view list) { return isOneOf(word.text, list); });
    });
    return words;
}

std::optional<ColumnName> asHyperparameters(std::string_view name, const Words& words) {
    if (!has(words, words::allParams) && !has(words, words::oneParam) && !contains(name, "__")) {
        return std::nullopt;
    }
    if (isOneOf(words.front().text, words::count)) {
        return ColumnName{Topic::Other};
    }
    const Words rest = without(words, {words::allParams, words::oneParam, words::best, "found|inner|tuned"});
    // What follows the word is a parameter ("param_C"); what precedes it is a model ("Best RF Params").
    const bool namesOne = !rest.empty() && rest.back().begin == words.back().begin;
    return ColumnName{.topic = namesOne ? Topic::Parameter : Topic::Params, .extra = spelled(name, rest)};
}

/// "n_test" and "Test set size" are the fold's size; "n_train" and "n_outer_folds" are other counts.
std::optional<ColumnName> asCount(const Words& words) {
    if (!has(words, words::count)) {
        return std::nullopt;
    }
    const auto part = strongestPart(words);
    if (!part && !has(words, "fold|sample")) {
        return std::nullopt;
    }
    Words rest = without(words, {words::count, "of|the|set|fold|out|in|sample"});
    std::erase_if(rest, [](const Word& word) { return partOf(word.text).has_value(); });
    const bool heldOut = rest.empty() && part != Part::Train && part != Part::Inner;
    return ColumnName{.topic = heldOut ? Topic::Size : Topic::Other, .part = part.value_or(Part::Unstated)};
}

bool inParentheses(std::string_view name, const Word& word) {
    const std::size_t mark = name.find_last_of("([])", word.begin);
    return mark != std::string_view::npos && contains("([", name[mark]);
}

/// Sorts the words of a score's name into the metric's and the left-over ones.
void nameScore(ColumnName& column, std::string_view name, const Words& words, const std::optional<MetricMatch>& match) {
    Words metric;
    Words extra;
    Words both;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const Word& word = words[i];
        const bool inMatch = match && i >= match->first && i < match->first + match->count;
        const bool isGrammar =
            partOf(word.text) || without({word}, {words::score, words::best, words::mean, words::filler}).empty();
        if (!inMatch && isGrammar) {
            continue;
        }
        const bool qualifies =
            match && (isOneOf(word.text, words::qualifiers) || isDigits(word.text) || inParentheses(name, word));
        (inMatch || qualifies ? metric : extra).push_back(word);
        both.push_back(word);
    }
    const std::string_view percent = contains(name, '%') ? " (%)" : "";
    column.metric = metric.empty() ? "" : cat(spelled(name, metric), percent);
    column.extra = spelled(name, extra);
    column.metricAndExtra = both.empty() ? "" : cat(spelled(name, both), percent);
    const auto firstPart = std::ranges::find_if(words, [](const Word& word) { return partOf(word.text).has_value(); });
    column.extraIsModel =
        !match && !extra.empty() && (firstPart == words.end() || extra.front().begin < firstPart->begin);
}

/// "split0_test_score" in scikit-learn's cv_results_.
bool isSearchSplit(const Words& words) {
    return words.size() > 1 && words[0].text.starts_with("split") && isDigits(words[0].text.substr(5)) &&
           isOneOf(words[1].text, "test|train");
}

/// caret's "RMSESD", in which nothing marks the second word.
bool isMetricWithSd(const Word& word) {
    return word.text.ends_with("sd") && findMetric(Words{{word.text.substr(0, word.text.size() - 2)}});
}

ColumnName understandLevel(std::string_view name) {
    const Words words = wordsOf(name.substr(0, longestName));
    if (words.empty()) {
        return {isEllipsis(name) ? Topic::Other : Topic::Index};
    }
    // tidymodels marks its own columns with a point; of these only two matter.
    if (name.starts_with('.') && !isOneOf(name, ".metric|.estimate")) {
        return {Topic::Other};
    }
    if (const auto topic = topicOfWholeName(words)) {
        return {.topic = *topic, .extra = std::string(*topic == Topic::Params ? "" : name)};
    }
    if (auto column = asHyperparameters(name, words)) {
        return std::move(*column);
    }
    if (isSearchSplit(words)) {
        return {Topic::SearchOnly};
    }
    const auto match = findMetric(words);
    Words rest = words;
    if (match) {
        const auto first = rest.begin() + static_cast<std::ptrdiff_t>(match->first);
        rest.erase(first, first + static_cast<std::ptrdiff_t>(match->count));
    }
    for (const auto& entry : words::decisiveWords) {
        // "RMSE (ms)" has a unit, not a time.
        if (std::ranges::any_of(rest, [&](const Word& word) {
                return isOneOf(word.text, entry.spellings) &&
                       !(match && entry.topic == Topic::Other && inParentheses(name, word));
            })) {
            return {entry.topic};
        }
    }
    if (std::ranges::any_of(words, isMetricWithSd) || (has(rest, "standard") && has(words, "error")) ||
        (match && has(rest, "min|max|low|high|lo|hi"))) {
        return {Topic::Spread};
    }
    if (auto column = match ? std::nullopt : asCount(words)) {
        return std::move(*column);
    }
    const auto part = strongestPart(rest);
    const bool isBest = has(rest, words::best);
    if (!match && !part && !has(rest, words::score)) {
        if (isSummaryLabel(name) || (has(rest, words::mean) && !isBest)) {
            return {.topic = Topic::Spread, .isMean = true};
        }
        return {.topic = isBest ? Topic::Parameter : Topic::Unknown,
                .extra = isBest ? spelled(name, without(words, {words::best})) : std::string(name)};
    }
    if (part == Part::Inner && has(rest, "train|training")) {
        return {Topic::Other};
    }
    ColumnName column{.topic = Topic::Score, .part = part.value_or(Part::Unstated), .isMean = has(rest, words::mean)};
    if (isBest && (!part || part == Part::CrossValidation)) {
        column.part = Part::Inner;
    }
    nameScore(column, name, words, match);
    return column;
}

} // namespace

ColumnName understand(std::string_view name) {
    name = trim(name);
    for (const auto& [phrase, word] : {std::pair{"out-of-sample", "test"},
                                       {"out of sample", "test"},
                                       {"out_of_sample", "test"},
                                       {"in-sample", "train"},
                                       {"in_sample", "train"},
                                       {"in sample", "train"}}) {
        if (lowerCase(name.substr(0, 20)).starts_with(phrase)) {
            return understandLevel(cat(word, name.substr(std::string_view(phrase).size())));
        }
    }
    if (!contains(name, levelSeparator)) {
        return understandLevel(name);
    }
    std::vector<std::string> known;
    std::vector<std::string> unknown;
    for (const std::string_view level : split(name, levelSeparator)) {
        const ColumnName meaning = understandLevel(trim(level));
        const bool isName = meaning.topic == Topic::Unknown ||
                            (meaning.topic == Topic::Score && meaning.metric.empty() && meaning.extraIsModel);
        (isName ? unknown : known).emplace_back(trim(level));
    }
    ColumnName column = understandLevel(join(known.empty() ? unknown : known, " "));
    if (!known.empty() && !unknown.empty()) {
        column.metric = column.metricAndExtra;
        column.extra = join(unknown, " ");
        column.extraIsModel = column.topic != Topic::Parameter;
    }
    return column;
}

std::optional<Part> partNamed(std::string_view text) {
    const Words words = without(wordsOf(text.substr(0, longestName)), {words::filler, words::best, words::score});
    const bool onlyParts = std::ranges::all_of(words, [](const Word& word) { return partOf(word.text).has_value(); });
    return onlyParts ? strongestPart(words) : std::nullopt;
}

bool isSummaryLabel(std::string_view text) {
    if (text.empty() || text.size() > 60 || (isDigit(text.front()) && !contains(text, '%'))) {
        return false;
    }
    Words words = wordsOf(replaceAll(text, "±", " "));
    if (!has(words, words::summaries)) {
        return isOneOf(text, "25%|50%|75%|Ø|x̄");
    }
    words = without(words, {words::summaries, words::summaryTails, words::filler, words::score});
    std::erase_if(words, [](const Word& word) { return partOf(word.text) || isDigits(word.text); });
    const auto match = findMetric(words);
    return words.size() == (match ? match->count : 0);
}

bool isUnitOrType(std::string_view text) {
    const bool bracketed = text.size() > 1 && contains("([<", text.front()) && contains(")]>", text.back());
    return bracketed || isOneOf(lowerCase(text), words::unitsAndTypes) || text.starts_with("list[") ||
           text.starts_with("struct[");
}

bool namesDuration(std::string_view name) {
    return has(wordsOf(name), words::durations);
}

bool isUsualHyperparameter(std::string_view name) {
    return isOneOf(joined(wordsOf(name)), words::hyperparameters);
}

std::string spelled(std::string_view name, std::span<const Word> words) {
    std::string text;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0) {
            const std::string_view between = name.substr(words[i - 1].end, words[i].begin - words[i - 1].end);
            text += wordsOf(between).empty() && !contains(between, levelSeparator) ? between : " ";
        }
        text += name.substr(words[i].begin, words[i].end - words[i].begin);
    }
    for (const auto& [open, close] : {std::pair{'(', ')'}, {'[', ']'}}) {
        if (std::ranges::count(text, open) > std::ranges::count(text, close)) {
            text += close;
        }
    }
    return text;
}

const ColumnName& NameCache::operator()(const std::string& name) {
    const auto found = meanings_.find(name);
    return found != meanings_.end() ? found->second : meanings_.emplace(name, understand(name)).first->second;
}

} // namespace ncv
