#include "core/import/readers/logs/log_line_parser.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/import/names/announcements.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/logger_prefix.h"
#include "core/import/readers/literals/literal_parser.h"
#include "core/import/readers/logs/line_scanning.h"
#include "core/import/readers/logs/score_dicts.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace ncv {
namespace {

constexpr std::string_view decimalDigits = "0123456789";
/// The characters that end a phrase.
constexpr std::string_view phraseDividers = ",;|\t[]\"";
/// Words that loggers and scikit-learn add to a line, and that are never its subject.
constexpr std::string_view loggerWords = "cv|end|score|info|debug|notice|root|__main__|main|done|finished";

bool endsInFold(std::string_view label) {
    return label.ends_with("fold") || label.ends_with("Fold") || label.ends_with("FOLD");
}

/// "models=['svm', 'knn']" tells what is going to be run, and not whose the next scores are.
bool listsContexts(Topic topic, std::string_view value) {
    return isContext(topic) && value.starts_with('[');
}

/// "Best iteration: 100" is where a booster stopped, and counts no folds or repeats.
bool picksStep(std::string_view label) {
    return isOneOf(lowerCase(label), "best iteration|best iter|best round|best trial");
}

/// "Training and scoring model: Random Forest", where nothing but the name follows the colon.
bool announcesModel(std::string_view label, std::string_view rest) {
    const bool endsInModel = label.ends_with(" model") || label.ends_with(" Model");
    return endsInModel && isLetter(rest.front()) &&
           withoutOrnament(rest).find_first_of(":=.") == std::string_view::npos && isAnnouncement(label);
}

/// "Training resnet18" of "Training resnet18 (lr=0.001, bs=32)". Any other message stays whole.
std::string_view withoutSettingsOfHeading(std::string_view message) {
    const std::string_view plain = withoutOrnament(message);
    const std::size_t open = plain.find(" (");
    if (open == std::string_view::npos || !plain.ends_with(')') || !contains(plain.substr(open), '=')) {
        return message;
    }
    const std::string_view heading = plain.substr(0, open);
    const std::string_view firstSetting = plain.substr(open + 2, plain.find('=', open) - open - 2);
    const bool namesModel =
        lowerCase(heading).starts_with("model:") || (isAnnouncement(heading) && !contains(heading, ':'));
    if (!namesModel || contains(heading, '=') || contains(lowerCase(plain), "fold") ||
        !isUsualHyperparameter(trim(firstSetting))) {
        return message;
    }
    return {message.data(), heading.data() + heading.size()};
}

} // namespace

/// A number with its "%", without a following "/5" or unit of time. Empty if none starts here.
std::string_view LogLineParser::takeNumber() {
    if (rest_.starts_with('$') && hasDigitAt(rest_, 1)) {
        rest_.remove_prefix(1);
    }

    const std::string_view number = rest_.substr(0, numberLength(rest_));
    const std::string_view after = rest_.substr(number.size());
    const std::string_view suffix = after.substr(0, after.find_first_of(" ,;|\t)]:\""));
    if (!looksNumeric(number) || !mayFollowNumber(suffix)) {
        return {};
    }

    outOf_.reset();
    if (suffix.starts_with('/')) {
        outOf_ = parseNumber(suffix.substr(1), DecimalMark::Point);
    }

    const std::string_view next = after.substr(leadingRun(after, " "));
    const std::string_view unit = next.substr(0, next.find_first_of(" ,;|\t)]"));
    hasTimeUnit_ = isTimeUnit(unit) && !next.substr(unit.size()).starts_with(" =");
    lastNumber_ = rest_.substr(0, number.size() + suffix.size());

    rest_ = after;
    if (!mayStartSpread(suffix)) {
        rest_.remove_prefix(suffix.size());
    }
    return number;
}

/// "{'C': 1}" or "SVC(C=1)". Empty if none starts here.
std::string_view LogLineParser::takeGroup() {
    LiteralParser parser(rest_);
    const auto value = parser.value();
    const std::string_view taken(rest_.data(), parser.rest().data());
    if (!value || !contains(")]}'\"", taken.back())) {
        return {};
    }

    rest_ = parser.rest();
    return value->source;
}

/// Reads {'acc': 0.84, 'f1': 0.8} like "acc=0.84, f1=0.8".
bool LogLineParser::takeDictOfScores() {
    if (!rest_.starts_with('{')) {
        return false;
    }
    LiteralParser parser(rest_);
    const auto dict = parser.value();
    if (!dict) {
        return false;
    }
    const std::string heading(withoutOrnament(label_));
    std::vector<LabelledValue> results = resultsInDict(*dict, heading, meaning_);
    if (results.empty()) {
        return false;
    }

    // Of "SVM test results", only the model's name is a subject.
    const ColumnName& name = meaning_(heading);
    if (name.topic == Topic::Score || name.topic == Topic::MetricName) {
        label_ = name.extra;
    }
    line_.hasSummary = line_.hasSummary || name.isMean || name.topic == Topic::Spread;
    endPhrase();

    rest_ = parser.rest();
    outOf_.reset();
    hasTimeUnit_ = false;
    for (LabelledValue& result : results) {
        label_ = std::move(result.label);
        addValue(std::move(result.value), Separator::EqualsOrColon);
    }
    label_.clear();
    return true;
}

/// Skips "± 0.02", "(+/- 0.02)" or "(0.02)" after a number, which marks the line as a summary.
void LogLineParser::takeSpread() {
    const bool followsShare = contains(lastNumber_, '/') && !line_.shares.empty();
    const bool followsValue = !line_.values.empty() && givesScore(line_.values.back());
    const std::string_view before = rest_;
    rest_.remove_prefix(leadingRun(rest_, " "));
    const bool isBracketed = rest_.starts_with('(');
    if (isBracketed) {
        rest_.remove_prefix(1);
    }
    const std::size_t signLength = plusMinusLength(rest_);
    rest_ = trim(rest_.substr(signLength));

    std::string_view spread;
    if (isBracketed || signLength > 0) {
        spread = takeNumber();
    }
    if (!contains(spread, '.') || (hasTimeUnit_ && signLength == 0)) {
        rest_ = before;
        return;
    }

    if (rest_.starts_with(')')) {
        rest_.remove_prefix(1);
    }
    if (followsShare) {
        line_.shares.emplace_back(spread);
        return;
    }
    line_.hasSummary = true;
    if (followsValue || (!line_.values.empty() && line_.values.back().topic == Topic::Spread)) {
        line_.values.back().spread = spread;
    }
}

/// Takes the gathered words as the label of `value`. In "SVM outer fold 1", the label is "outer fold", and what stands
/// before it goes to the subject.
std::string LogLineParser::takeLabelFor(std::string_view value) {
    constexpr std::size_t mostWords = 11; // Each word costs a look-up, and longer text is prose.

    std::string label(withoutOrnament(label_));
    label_.clear();
    if (label.empty() || !isFoldLabel(value) || picksStep(label)) {
        return label;
    }
    const std::vector<Word> words = wordsOf(label);
    if (words.size() > mostWords) {
        return label;
    }

    for (const Word& word : words) {
        std::string ending = label.substr(word.begin);
        const Topic topic = meaning_(ending).topic;
        const bool isCounted = topic == Topic::Fold || topic == Topic::Repeat || topic == Topic::Counter;
        // "Steps per fold: 40" and "n_fold=5" are settings.
        if (isOneOf(word.text, "per|each|every|n|num") && !isCounted) {
            return label;
        }
        if (!isCounted && !isOneOf(lowerCase(ending), "inner fold|epoch")) {
            continue;
        }

        label_ = label.substr(0, word.begin);
        std::string before = withoutLink(std::string(withoutOrnament(label_)));
        const bool valueFollows = rest_.starts_with(':') || trim(rest_).starts_with('=') || rest_.starts_with(" is ");
        if (topic == Topic::Fold && valueFollows && !meaning_(before).metric.empty()) {
            scoreBeforeFold_ = std::move(before);
            label_.clear();
        }
        endPhrase();
        return ending;
    }
    return label;
}

/// Skips a unit of time. True if there is one, and the value's label neither says so nor names a metric.
bool LogLineParser::takeDuration(const std::string& value, const ColumnName& name) {
    const bool saysNothing = name.topic <= Topic::Index || (name.topic == Topic::Score && name.metric.empty());
    if (!hasTimeUnit_ || !lastNumber_.starts_with(value)) {
        return false;
    }
    const std::string_view next = rest_.substr(leadingRun(rest_, " "));
    const std::string_view unit = next.substr(0, next.find_first_of(" ,;|\t)]"));
    if (isTimeUnit(unit)) {
        rest_ = next.substr(unit.size());
    }
    if (saysNothing) {
        line_.durations.push_back(value);
    }
    return saysNothing;
}

bool LogLineParser::namesSummary(const std::string& label) {
    const auto [entry, isNew] = summaryLabels_.try_emplace(label);
    if (isNew) {
        entry->second = isSummaryLabel(label);
    }
    return entry->second;
}

void LogLineParser::addValue(std::string value, Separator separator) {
    std::string earlierLabel = std::exchange(scoreBeforeFold_, {});
    std::string label = withoutLink(takeLabelFor(value));
    if (label.empty() || label == "is") {
        label = std::move(earlierLabel);
    }
    if (label == "CV" && outOf_) {
        label = "fold"; // scikit-learn's "[CV 1/5]".
    }
    if (isDigits(value) && isOneOf(label, "models|Models")) {
        label = "n_models";
    }
    const ColumnName& name = meaning_(label);
    if (takeDuration(value, name)) {
        return;
    }
    // The mean of the inner scores belongs to one outer fold.
    const bool isMeanOfFolds = name.isMean && name.part != Part::Inner;
    if (name.topic == Topic::Spread || isMeanOfFolds || namesSummary(label)) {
        line_.hasSummary = true;
    }

    // A score of "40/50" is the share that was correct.
    if (name.topic == Topic::Score && outOf_ > 0) {
        if (const auto correct = parseNumber(value, DecimalMark::Point)) {
            line_.shares.emplace_back(lastNumber_);
            value = exactText(*correct / *outOf_);
        }
    }
    outOf_.reset();

    // With only a space before the value, the words are its label only if they are known as one.
    const bool isKnown = name.topic > Topic::Index && name.topic != Topic::Other;
    const bool isLabelled =
        !label.empty() && (separator == Separator::EqualsOrColon || isKnown || isUsualHyperparameter(label));
    if (isLabelled) {
        const Topic topic = listsContexts(name.topic, value) || picksStep(label) ? Topic::Other : name.topic;
        line_.values.push_back({std::move(label), std::move(value), topic});
    } else if (contains(value, '.') || (label.empty() && value.ends_with('%'))) {
        ++line_.bareFractions;
        line_.lastBareFraction = std::move(value);
        label_ = std::move(label);
        endPhrase();
    }
}

/// Disposes of gathered words that no value follows. They name a model, as "Model SVM" does, or add to the subject.
void LogLineParser::endPhrase() {
    const std::string phrase(withoutOrnament(label_));
    label_.clear();

    const std::size_t space = phrase.find(' ');
    if (space != std::string::npos && meaning_(phrase.substr(0, space)).topic == Topic::Model) {
        line_.values.push_back({"model", std::string(trim(phrase.substr(space))), Topic::Model});
        return;
    }

    if (std::ranges::none_of(phrase, isLetter) || isOneOf(lowerCase(phrase), loggerWords)) {
        return;
    }
    if (!line_.subject.empty()) {
        line_.subject += ' ';
    }
    line_.subject += phrase;
}

void LogLineParser::readTextValue(std::size_t length) {
    const std::string_view text = withoutOrnament(rest_.substr(0, length));
    addValue(std::string(text), Separator::EqualsOrColon);
    rest_.remove_prefix(length);
}

void LogLineParser::readAfterEqualsOrColon() {
    if (rest_.starts_with("==")) { // The rule around a heading.
        rest_.remove_prefix(leadingRun(rest_, "="));
        endPhrase();
        return;
    }

    const char separator = rest_.front();
    rest_ = trim(rest_.substr(1));
    const std::string label(withoutOrnament(label_));
    if (label.empty() || rest_.empty() || takeDictOfScores()) {
        return;
    }

    if (const std::string_view number = takeNumber(); !number.empty()) {
        addValue(std::string(number), Separator::EqualsOrColon);
        takeSpread();
        return;
    }

    if (announcesModel(label, rest_)) {
        label_ = "model";
        readTextValue(leadingNameLength(withoutOrnament(rest_)));
        return;
    }

    // A colon may also end a heading, and round brackets after a score's name hold a remark.
    const Topic topic = meaning_(label).topic;
    const bool expectsValue = separator == '=' || topic > Topic::Index;
    const bool startsRemark = topic == Topic::Score && rest_.starts_with('(');
    if (expectsValue && !startsRemark) {
        if (const std::string_view group = takeGroup(); !group.empty()) {
            addValue(literalText(group), Separator::EqualsOrColon);
            return;
        }
    }

    if (const auto length = textValueLength(rest_, topic, separator)) {
        readTextValue(*length);
    } else {
        endPhrase();
    }
}

/// Skips the " of 5" of "Fold 1 of 5".
void LogLineParser::skipOutOfCount() {
    constexpr std::string_view of = " of ";
    if (rest_.starts_with(of) && hasDigitAt(rest_, of.size())) {
        rest_.remove_prefix(of.size());
        rest_.remove_prefix(leadingRun(rest_, decimalDigits));
    }
}

void LogLineParser::extendLabel(std::string_view word) {
    // "(n=20)" is a remark of its own, but "(test)" belongs to the label.
    const bool opensBracket = word.starts_with('(') && !word.ends_with(')');
    const bool valueFollows = rest_.starts_with('=') || rest_.starts_with(':');
    if (opensBracket && (valueFollows || label_.empty())) {
        word.remove_prefix(1);
    }

    if (!label_.empty()) {
        label_ += ' ';
    }
    label_ += word;
    if (label_ == ")") { // The end of such a remark.
        label_.clear();
    }
}

/// "3rd fold" or "0-th fold".
bool LogLineParser::takeOrdinalFold() {
    const std::string_view number = rest_.substr(0, leadingRun(rest_, decimalDigits));
    std::string_view after = rest_.substr(number.size());
    const std::size_t suffixLength = matchedPrefixLength(after, {"st ", "nd ", "rd ", "th ", "-th "});
    if (number.empty() || suffixLength == 0) {
        return false;
    }
    after.remove_prefix(suffixLength);
    const std::string_view noun = after.substr(0, after.find_first_of(" =:,;.|\t])"));
    if (!isOneOf(lowerCase(noun), "fold|folding|split")) {
        return false;
    }

    if (label_.ends_with(" the")) {
        label_.resize(label_.rfind(' '));
    }
    std::string before = withoutLink(std::string(withoutOrnament(label_)));
    rest_ = after.substr(noun.size());
    if (!meaning_(before).metric.empty()) {
        scoreBeforeFold_ = std::exchange(before, {});
    }
    label_ = std::move(before);
    endPhrase();
    line_.values.push_back({"fold", std::string(number), Topic::Fold});
    return true;
}

/// "第3折", "第 3 折" or "第3/5折".
bool LogLineParser::takeChineseFold() {
    constexpr std::string_view ordinalMark = "第";
    constexpr std::string_view foldWord = "折";
    if (!rest_.starts_with(ordinalMark)) {
        return false;
    }
    std::string_view after = trim(rest_.substr(ordinalMark.size()));
    const std::string_view number = after.substr(0, leadingRun(after, decimalDigits));
    after.remove_prefix(leadingRun(after, "0123456789/ "));
    if (number.empty() || !after.starts_with(foldWord)) {
        return false;
    }

    endPhrase();
    rest_ = after.substr(foldWord.size());
    line_.values.push_back({"fold", std::string(number), Topic::Fold});
    return true;
}

/// The "(12s)" at the end of a fold's line.
bool LogLineParser::takeBracketedDuration() {
    constexpr std::size_t longestDuration = 24;
    const std::size_t close = rest_.substr(0, longestDuration).find(')');
    if (!rest_.starts_with('(') || !hasDigitAt(rest_, 1) || close == std::string_view::npos) {
        return false;
    }
    const std::string_view inside = rest_.substr(1, close - 1);
    const std::string_view number = inside.substr(0, numberLength(inside));
    if (!isTimeUnit(trim(inside.substr(number.size())))) {
        return false;
    }
    line_.durations.emplace_back(number);
    rest_.remove_prefix(close + 1);
    return true;
}

bool LogLineParser::takeRange() {
    const std::size_t length = rangeLength(rest_);
    if (length == 0) {
        return false;
    }
    line_.ranges.emplace_back(rest_.substr(0, length));
    rest_.remove_prefix(length);
    label_.clear();
    return true;
}

/// The "240 test images" of "Accuracy on the 240 test images: 0.84", whose score is still to come.
bool LogLineParser::takeCountOfCases() {
    constexpr std::string_view nouns = "images|samples|examples|rows|cases|instances|patients|subjects|items|records|"
                                       "observations|points|sentences|documents|recordings|trials";
    constexpr std::size_t longestPhrase = 40;
    const std::string_view count = rest_.substr(0, leadingRun(rest_, decimalDigits));
    if (count.empty() || label_.empty() || !rest_.substr(count.size()).starts_with(' ')) {
        return false;
    }
    const std::string_view after = rest_.substr(count.size(), longestPhrase);
    const std::vector<Word> words = wordsOf(after.substr(0, after.find_first_of(":=,;|0123456789")));
    const bool namesPart = !words.empty() && partNamed(words.front().text);
    const std::size_t noun = namesPart ? 1 : 0;
    if (words.size() <= noun || !isOneOf(words[noun].text, nouns)) {
        return false;
    }

    std::vector<Word> kept = wordsOf(label_);
    while (!kept.empty() && isOneOf(kept.back().text, "of|on|over|for|across|the|all|network|model|net")) {
        kept.pop_back();
    }
    const std::string score = kept.empty() ? "" : label_.substr(0, kept.back().end);
    if (score == label_ || meaning_(score).topic != Topic::Score) {
        return false;
    }
    std::string size = namesPart ? cat("n_", words.front().text) : "n";
    const Topic topic = meaning_(size).topic;
    line_.values.push_back({std::move(size), std::string(count), topic});
    label_ = namesPart ? cat(words.front().text, " ", score) : score;
    rest_.remove_prefix(count.size() + words[noun].end);
    return true;
}

void LogLineParser::readWord() {
    if (takeOrdinalFold() || takeChineseFold() || takeBracketedDuration() || takeRange() || takeDictOfScores() ||
        takeCountOfCases()) {
        return;
    }
    if (endsInFold(label_)) {
        rest_.remove_prefix(matchedPrefixLength(rest_, {"#", "n°", "no. ", "No. "}));
        if (rest_.empty() || rest_.starts_with(' ')) {
            return;
        }
    }
    if (const std::string_view number = takeNumber(); !number.empty()) {
        addValue(std::string(number), Separator::Space);
        takeSpread();
        skipOutOfCount();
        return;
    }

    // Any other dict is taken for hyperparameters, whatever stands before it.
    if (rest_.starts_with('{')) {
        if (const std::string_view group = takeGroup(); !group.empty()) {
            if (meaning_(label_).topic != Topic::Params) {
                label_ = "params";
            }
            addValue(literalText(group), Separator::EqualsOrColon);
            return;
        }
    }

    const std::size_t length = std::max<std::size_t>(rest_.find_first_of(" =:,;|\t[]\""), 1);
    const std::string_view word = rest_.substr(0, length);
    rest_.remove_prefix(word.size());

    const auto mention = foldMentionedIn(word);
    const bool isDashOrArrow = isOneOf(word, "-|--|->|–|—|→|/");
    if (word == "│") { // Lightning draws it between a metric and its value.
        return;
    }
    const bool endsSentence = isOneOf(word, "done.|finished.|complete.|completed.");
    if (isDashOrArrow || endsSentence) {
        endPhrase();
    } else if (fOneIsMetric_ && isOneOf(word, "F-1|f-1")) {
        extendLabel("F1");
    } else if (mention && mention->rest.empty()) {
        endPhrase();
        const std::string_view fold = word.substr(0, word.find('/')); // "Fold1" of "Fold1/5".
        line_.values.push_back({"fold", std::string(fold), Topic::Fold});
    } else {
        extendLabel(word);
    }
}

/// Skips a divider or a space. A space ends the phrase only as a wide gap between unknown words and the next word.
void LogLineParser::skipDivider() {
    bool endsPhrase = rest_.front() != ' ';
    if (rest_.starts_with("  ") && !label_.empty() && meaning_(label_).topic == Topic::Unknown) {
        const std::string_view next = trim(rest_);
        endsPhrase = !next.empty() && isLetter(next.front());
    }

    if (endsPhrase) {
        endPhrase();
    }
    rest_.remove_prefix(1);
}

LogLine LogLineParser::parse(std::string_view line, std::size_t number) {
    constexpr std::size_t longestLine = 20'000; // Bounds the time spent on text that is no log.
    constexpr std::string_view ellipsis = "...";

    const std::string_view afterPrefix = withoutLoggerPrefix(line);
    const std::string_view message = withoutSettingsOfHeading(afterPrefix);
    rest_ = trim(leadingBytes(message, longestLine));
    if (rest_.size() > 2 && rest_.starts_with('`') && rest_.ends_with('`')) {
        rest_ = rest_.substr(1, rest_.size() - 2);
    }
    if (rest_.ends_with(ellipsis)) {
        rest_.remove_suffix(ellipsis.size());
    }
    label_.clear();
    scoreBeforeFold_.clear();
    lastNumber_ = {};
    line_ = {.number = number,
             .source = line,
             .prefix = line.substr(0, line.size() - afterPrefix.size()),
             .message = trim(message)};

    while (!rest_.empty()) {
        const char c = rest_.front();
        if (c == '=' || c == ':') {
            readAfterEqualsOrColon();
        } else if (c == ' ' || contains(phraseDividers, c)) {
            skipDivider();
        } else {
            readWord();
        }
    }
    endPhrase();

    for (LabelledValue& value : line_.values) {
        value.line = number;
    }
    line_.hadScore = hasScore(line_);
    return std::move(line_);
}

} // namespace ncv
