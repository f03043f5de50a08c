#include "core/import/readers/literals/key_kinds.h"

#include "core/base/text.h"
#include "core/import/names/word_lists.h"
#include "core/import/readers/literals/tree_queries.h"

#include <algorithm>
#include <vector>

namespace ncv {
namespace {

constexpr std::string_view classWords = "class|classes|label|labels|category|categories";

// These count only as a key's last word: "importance_sampling" and "matrix_factorisation" are models.
constexpr std::string_view rawOutputWords =
    "cm|cms|matrix|matrices|confusion|curve|curves|prediction|predictions|pred|preds|proba|probas|prob|probs|"
    "probabilities|logits|indices|importance|importances|coef|coefs|coefficients|residuals|distribution";
constexpr std::string_view historyWords = "history|histories";
constexpr std::string_view cutoffWords = "cutoff|cutoffs|offs|threshold|thresholds";

constexpr std::string_view settingsKeys =
    "args|arguments|options|opts|meta|metadata|environment|env|provenance|versions|searchspace|paramgrid|"
    "paramspace|paramdistributions|classweight|classweights";
constexpr std::string_view headingWords =
    "fold|folds|per|by|each|all|level|wise|detail|details|detailed|info|list|records|summary|summaries|statistics|"
    "stats|overall|aggregate|aggregated";

bool hasWordPair(const std::vector<Word>& words, std::string_view firsts, std::string_view seconds) {
    const auto isPair = [&](const Word& a, const Word& b) {
        return isOneOf(a.text, firsts) && isOneOf(b.text, seconds);
    };
    return std::ranges::adjacent_find(words, isPair) != words.end();
}

KeyKind kindByClassWords(const Key& key, const std::vector<Word>& words) {
    // H2O's "mean_per_class_error" is one score for all the classes.
    if (hasAnyWord(key.text, "mean|avg|average|macro|balanced")) {
        return KeyKind::Unknown;
    }
    const bool isByClass = hasWordPair(words, "per|by|each", classWords) || hasWordPair(words, classWords, "wise") ||
                           hasAnyWord(key.text, "classwise|perclass");
    if (isByClass ||
        hasWordPair(words, classWords, "count|counts|distribution|support|metrics|report|reports|priors")) {
        return KeyKind::PerClass;
    }
    const bool namesClass = words.front().text == "class" || hasWordPair(words, "class", "0|1|2|3|4|5|6|7|8|9");
    return namesClass && !key.meaning.metric.empty() ? KeyKind::MaybeClass : KeyKind::Unknown;
}

KeyKind kindOfKey(const Key& key, const std::vector<Word>& words) {
    if (const KeyKind kind = kindByClassWords(key, words); kind != KeyKind::Unknown) {
        return kind;
    }
    const std::string& last = words.back().text;
    const bool namesMetric = !key.meaning.metric.empty();
    if (isOneOf(last, historyWords) || hasWordPair(words, "per|by", "epoch|step|round") ||
        hasWordPair(words, "loss|learning|training", "curve|curves") ||
        (namesMetric && words.front().text == "epoch")) {
        return KeyKind::History;
    }
    const bool isOutcome = words.size() > 1 && words.front().text == "y";
    const bool isCurve = hasWordPair(words, "roc|pr|recall", "curve|curves") && !hasAnyWord(key.text, "area|auc");
    if (isOutcome || isCurve || (isOneOf(last, rawOutputWords) && !namesMetric)) {
        return KeyKind::RawOutput;
    }
    if (isOneOf(last, cutoffWords) && !hasAnyWord(key.text, "at")) {
        return KeyKind::Cutoffs;
    }
    if (isOneOf(last, "report|reports")) {
        return KeyKind::Report;
    }
    // "best_fold_scores" and "best_fold_params" may be the best of each fold.
    if (hasWordPair(words, "best|worst", "fold") && words.size() > 2 && key.meaning.topic == Topic::Parameter) {
        return KeyKind::OneFold;
    }
    std::string spelling;
    for (const Word& word : words) {
        spelling += word.text;
    }
    return isOneOf(spelling, settingsKeys) ? KeyKind::Settings : KeyKind::Unknown;
}

} // namespace

bool holdsListOfScores(const Literal& node, KeyCache& keys) {
    const auto namesScore = [&](const Literal& member) {
        const Key& key = keys(member);
        return key.meaning.topic == Topic::Score &&
               !hasAnyWord(key.text, "weight|weights|fraction|fractions|ratio|ratios|grid");
    };
    const auto isRecordWithScore = [&](const Literal& record) {
        return record.kind == Literal::Kind::Object && std::ranges::any_of(record.items, [&](const Literal& member) {
                   return isFractionLiteral(member) && namesScore(member) && !keys(member).meaning.isMean;
               });
    };
    return std::ranges::any_of(node.items, [&](const Literal& item) {
        if (item.kind == Literal::Kind::List) {
            const bool listsScores = namesScore(item) && std::ranges::any_of(item.items, isFractionLiteral);
            if (listsScores || std::ranges::any_of(item.items, isRecordWithScore)) {
                return true;
            }
        }
        return holdsListOfScores(item, keys);
    });
}

const Key& KeyCache::operator()(const Literal& member) {
    const auto [entry, isNew] = keys_.try_emplace(member.key);
    Key& key = entry->second;
    if (!isNew) {
        return key;
    }
    key.text = literalText(member.key);
    key.meaning = understand(key.text);
    const std::vector<Word> words = wordsOf(key.text);
    if (!words.empty()) {
        key.kind = kindOfKey(key, words);
        key.mentionsFolds = hasAnyWord(key.text, "fold|folds");
        key.isHeading = std::ranges::all_of(words, [](const Word& word) { return isOneOf(word.text, headingWords); });
    }
    return key;
}

} // namespace ncv
