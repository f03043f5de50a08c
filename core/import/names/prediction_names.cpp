#include "core/import/names/prediction_names.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/names/vocabulary.h"

#include <algorithm>

namespace ncv::inline import {
namespace {

bool hasOnlyWords(const std::vector<Word>& words, std::string_view list) {
    return !words.empty() && std::ranges::all_of(words, [&](const Word& word) { return isOneOf(word.text, list); });
}

/// The "decision" of a decision tree is part of its name, so it is joined to the next word.
std::vector<Word> wordsOfOutput(std::string_view name) {
    std::vector<Word> words = wordsOf(name);
    for (std::size_t index = 1; index < words.size(); ++index) {
        if (words[index - 1].text == "decision" && isOneOf(words[index].text, "tree|trees|stump")) {
            words[index - 1].text += words[index].text;
        }
    }
    return words;
}

} // namespace

TruthName truthNameOf(std::string_view name) {
    constexpr std::string_view sure = "true|truth|actual|actuals|obs|observed|gt|ytrue|groundtruth";
    constexpr std::string_view possible = "y|label|labels|target|targets|class|outcome|correct|reference";
    const std::vector<Word> words = wordsOf(name);
    if (hasAnyWord(words, sure) && hasOnlyWords(words, cat(sure, "|", possible, "|ground|value|values|test"))) {
        return TruthName::Sure;
    }
    if (hasAnyWord(words, sure) && understand(name).topic == Topic::Unknown && !outputNameOf(name)) {
        return TruthName::Compound;
    }
    return hasAnyWord(words, possible) && hasOnlyWords(words, cat(possible, "|test|val|valid")) ? TruthName::Possible
                                                                                                : TruthName::None;
}

std::optional<OutputName> outputNameOf(std::string_view name) {
    constexpr std::string_view probability = "prob|probs|proba|probas|probability|probabilities|confidence|phat";
    constexpr std::string_view score = "score|scores|decision|logit|logits|margin";
    constexpr std::string_view prediction =
        "pred|preds|predict|predicted|prediction|predictions|yhat|ypred|hat|oof|response";
    constexpr std::string_view filler = "y|p|class|label|labels|value|values|function|cv|test|positive|pos|of";

    std::vector<Word> words = wordsOfOutput(name);
    if (namesDuration(name) || hasAnyWord(words, "std|sd|se|var|lower|upper|error|interval|n|count|threshold")) {
        return std::nullopt;
    }
    OutputName output;
    if (hasAnyWord(words, probability)) {
        output.kind = OutputName::Kind::Probability;
    } else if (hasAnyWord(words, score)) {
        output.kind = OutputName::Kind::Score;
    } else if (!hasAnyWord(words, prediction)) {
        return std::nullopt;
    }

    const std::string known = cat(probability, "|", score, "|", prediction, "|", filler);
    std::erase_if(words, [&](const Word& word) { return isOneOf(word.text, known); });
    output.model = spelled(name, words);
    return output;
}

IdName idNameOf(std::string_view name) {
    constexpr std::string_view units = "patient|subject|participant|person|case|pid|mrn|customer|user";
    constexpr std::string_view rows =
        "row|rowid|rowindex|index|idx|id|ids|sample|instance|record|observation|original|test";
    const std::vector<Word> words = wordsOf(name);
    if (hasAnyWord(words, units) && hasOnlyWords(words, cat(units, "|id|ids|no|number"))) {
        return IdName::Unit;
    }
    return hasOnlyWords(words, rows) && !hasOnlyWords(words, "test|original") ? IdName::Row : IdName::None;
}

bool namesGroup(std::string_view name) {
    const std::vector<Word> words = wordsOf(name);
    return hasAnyWord(words, "group|groups|cluster") && hasOnlyWords(words, "group|groups|cluster|id");
}

bool namesDecision(std::string_view name) {
    return hasAnyWord(wordsOfOutput(name), "decision");
}

bool namesTidyPrediction(std::string_view name) {
    return name == ".pred" || name.starts_with(".pred_");
}

bool namesSetOfFolds(std::string_view name) {
    const std::vector<Word> words = wordsOf(name);
    return hasAnyWord(words, "fold|folds") && hasAnyWord(words, "column|col|set|scheme");
}

bool namesCandidate(std::string_view name) {
    const Topic topic = understand(name).topic;
    return topic == Topic::Params || isUsualHyperparameter(name) ||
           hasOnlyWords(wordsOf(name), "config|candidate|mtry|trial|parameter");
}

bool namesTimeColumn(std::string_view name) {
    return isOneOf(lowerCase(name), "time|duration|futime|survival_time|event_time|days|months|years");
}

bool namesEventColumn(std::string_view name) {
    return isOneOf(lowerCase(name), "event|status|observed|event_observed|died|dead|death");
}

bool namesRiskColumn(std::string_view name) {
    return hasAnyWord(name, "risk");
}

std::pair<std::optional<double>, std::string> splitHorizon(std::string_view name) {
    for (const std::string_view link : {"_by_", "_at_", " by ", " at "}) {
        if (const std::size_t at = lowerCase(name).rfind(link); at != std::string::npos) {
            if (const auto horizon = parseNumber(name.substr(at + link.size()), DecimalMark::Point)) {
                return {horizon, std::string(name.substr(0, at))};
            }
        }
    }
    return {std::nullopt, std::string(name)};
}

bool namesTimesAndRisks(const std::vector<std::string>& names) {
    return std::ranges::any_of(names, namesTimeColumn) && std::ranges::any_of(names, namesEventColumn) &&
           std::ranges::any_of(names, namesRiskColumn);
}

} // namespace ncv::inline import
