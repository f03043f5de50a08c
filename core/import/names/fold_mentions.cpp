#include "core/import/names/fold_mentions.h"

#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/import/names/word_table.h"
#include "core/study/fold_labels.h"

#include <vector>

namespace ncv::inline import {
namespace {

constexpr std::string_view decimalDigits = "0123456789";

/// The words of the text, with "fold3" and the like split into the word and its number.
std::vector<Word> wordsAndNumbersOf(std::string_view text) {
    std::vector<Word> words;
    for (const Word& word : wordsOf(text)) {
        const std::size_t firstDigit = word.text.find_first_of(decimalDigits);
        const bool isNumberedCounter =
            firstDigit != std::string::npos &&
            isOneOf(word.text.substr(0, firstDigit), "fold|split|rep|repeat|repetition|run|seed");
        if (isNumberedCounter) {
            words.push_back({word.text.substr(0, firstDigit), word.begin, word.begin + firstDigit});
            words.push_back({word.text.substr(firstDigit), word.begin + firstDigit, word.end});
        } else {
            words.push_back(word);
        }
    }
    return words;
}

} // namespace

std::optional<FoldMention> foldMentionedIn(std::string_view text) {
    // This is asked of every row, so most texts are turned away before they are split into words.
    constexpr std::size_t longestMention = 80;
    const bool mayMentionFold =
        text.size() <= longestMention && text.find_first_of(decimalDigits) != std::string_view::npos;
    if (!mayMentionFold || isDigit(text.front())) {
        return std::nullopt;
    }

    const std::vector<Word> words = wordsAndNumbersOf(text);
    FoldMention mention;
    std::vector<Word> rest;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string_view word = words[i].text;
        std::string_view next;
        if (i + 1 < words.size()) {
            next = words[i + 1].text;
        }

        const bool isNumbered = isDigits(next);
        // H2O's "cv_3_valid". Without its last word, "cv_3" may as well be three-fold cross-validation.
        const bool isH2oFold = word == "cv" && isNumbered && i + 2 < words.size() && words[i + 2].text == "valid";
        const bool startsOuterFold = word == "outer" && isOneOf(next, words::foldCounters);
        if (isH2oFold && mention.fold.empty()) {
            mention.fold = next;
            i += 2;
        } else if (isNumbered && mention.fold.empty() && isOneOf(word, words::foldCounters)) {
            mention.fold = next;
            ++i;
        } else if (isNumbered && mention.repeat.empty() && isOneOf(word, words::repeatCounters)) {
            mention.repeat = next;
            ++i;
        } else if (!startsOuterFold) {
            rest.push_back(words[i]);
        }
    }

    if (mention.fold.empty()) {
        return std::nullopt;
    }
    mention.rest = spelled(text, rest);
    return mention;
}

bool namesRepeat(std::string_view text) {
    constexpr std::string_view prefix = "rep";
    const bool hasPrefix = text.size() > prefix.size() && lowerCase(text.substr(0, prefix.size())) == prefix;
    return hasPrefix && isDigit(text.back()) && !foldMentionedIn(text);
}

bool numbersRepeat(std::string_view text) {
    const std::vector<Word> words = wordsAndNumbersOf(text);
    return words.size() == 2 && isOneOf(words[0].text, words::repeatCounters) && isDigits(words[1].text);
}

bool isFoldLabel(std::string_view text) {
    if (labelNumber(text)) {
        return true;
    }
    const auto mention = foldMentionedIn(text);
    return mention && mention->rest.empty();
}

} // namespace ncv::inline import
