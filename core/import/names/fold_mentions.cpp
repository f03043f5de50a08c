#include "core/import/names/fold_mentions.h"

#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/import/names/word_table.h"
#include "core/study/fold_labels.h"

#include <utility>
#include <vector>

namespace ncv {

std::optional<FoldMention> foldMentionedIn(std::string_view text) {
    if (text.size() > 80 || text.find_first_of("0123456789") == std::string_view::npos || isDigit(text.front())) {
        return std::nullopt;
    }
    std::vector<Word> words;
    for (const Word& word : wordsOf(text)) {
        const std::size_t digits = word.text.find_first_of("0123456789");
        const bool counts = digits != std::string::npos &&
                            isOneOf(word.text.substr(0, digits), "fold|split|rep|repeat|repetition|run|seed");
        if (counts) {
            words.push_back({word.text.substr(0, digits), word.begin, word.begin + digits});
            words.push_back({word.text.substr(digits), word.begin + digits, word.end});
        } else {
            words.push_back(word);
        }
    }
    FoldMention mention;
    std::vector<Word> rest;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const bool numbered = i + 1 < words.size() && isDigits(words[i + 1].text);
        if (numbered && mention.fold.empty() && isOneOf(words[i].text, words::foldCounters)) {
            mention.fold = words[++i].text;
        } else if (numbered && mention.repeat.empty() && isOneOf(words[i].text, words::repeatCounters)) {
            mention.repeat = words[++i].text;
        } else if (!(words[i].text == "outer" && i + 1 < words.size() &&
                     isOneOf(words[i + 1].text, words::foldCounters))) {
            rest.push_back(words[i]);
        }
    }
    mention.rest = spelled(text, rest);
    return mention.fold.empty() ? std::nullopt : std::optional(std::move(mention));
}

bool namesRepeat(std::string_view text) {
    return text.size() > 3 && lowerCase(text.substr(0, 3)) == "rep" && isDigit(text.back()) && !foldMentionedIn(text);
}

bool isFoldLabel(std::string_view text) {
    if (labelNumber(text)) {
        return true;
    }
    const auto mention = foldMentionedIn(text);
    return mention && mention->rest.empty();
}

} // namespace ncv
