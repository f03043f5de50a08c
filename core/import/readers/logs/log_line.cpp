#include "core/import/readers/logs/log_line.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/names/announcements.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/logger_prefix.h"
#include "core/import/readers/literals/literal_parser.h"

#include <algorithm>
#include <initializer_list>
#include <utility>

namespace ncv {
namespace {

constexpr std::string_view decimalDigits = "0123456789";
/// The characters that end a phrase.
constexpr std::string_view phraseDividers = ",;|\t[]\"";
/// Words that loggers and scikit-learn add to a line, and that are never its subject.
constexpr std::string_view loggerWords = "cv|end|score|info|debug|notice|root|__main__|main|done|finished";

/// Without the rules and bullets around it, as in "=== SVM ===".
std::string_view withoutOrnament(std::string_view text) {
    constexpr std::string_view ornaments = " -=*#>.:/";
    const std::size_t first = text.find_first_not_of(ornaments);
    if (first == std::string_view::npos) {
        return {};
    }
    const std::size_t last = text.find_last_not_of(ornaments);
    const std::string_view withNextCharacter = text.substr(first, last - first + 2);
    if (withNextCharacter.ends_with("LR-")) { // A likelihood ratio, whose sign is part of its name.
        return withNextCharacter;
    }
    return text.substr(first, last - first + 1);
}

/// How many bytes at the start of `text` are among `characters`.
std::size_t leadingRun(std::string_view text, std::string_view characters) {
    return std::min(text.find_first_not_of(characters), text.size());
}

/// The length of the first of `prefixes` that `text` starts with, or 0.
std::size_t matchedPrefixLength(std::string_view text, std::initializer_list<std::string_view> prefixes) {
    for (const std::string_view prefix : prefixes) {
        if (text.starts_with(prefix)) {
            return prefix.size();
        }
    }
    return 0;
}

bool hasDigitAt(std::string_view text, std::size_t at) {
    return at < text.size() && isDigit(text[at]);
}

/// How much of the start of `text` could be a number, with its sign, exponent and "%".
std::size_t numberLength(std::string_view text) {
    std::size_t length = matchedPrefixLength(text, {"−", "+", "-"});
    length += leadingRun(text.substr(length), "0123456789.");

    // A comma before any point is a decimal mark or a thousands separator.
    const bool hasComma = hasDigitAt(text, length + 1) && text[length] == ',';
    if (hasComma && !contains(text.substr(0, length), '.')) {
        length += leadingRun(text.substr(length), "0123456789,.");
    }

    constexpr std::size_t exponentStart = 2; // The "e", and a sign or the first digit.
    const bool hasExponent = length > 0 && hasDigitAt(text, length + exponentStart) && contains("eE", text[length]);
    if (hasExponent) {
        length += exponentStart;
        length += leadingRun(text.substr(length), decimalDigits);
    }

    // A comma or point at the end is punctuation.
    while (length > 1 && contains(",.", text[length - 1])) {
        --length;
    }
    return length + matchedPrefixLength(text.substr(length), {" %", "%"});
}

bool mayStartSpread(std::string_view text) {
    return text.starts_with('(') || text.starts_with('+') || text.starts_with("±");
}

bool isTimeUnit(std::string_view word) {
    if (word.ends_with('.')) {
        word.remove_suffix(1);
    }
    return isOneOf(word, "s|ms|sec|secs|seconds|min|mins|minutes|h|hours");
}

/// Without the last word of "loss of" or "accuracy is".
std::string withoutLink(std::string label) {
    const std::size_t space = label.rfind(' ');
    if (space != std::string::npos && isOneOf(lowerCase(label.substr(space + 1)), "of|is|was|for|on|in|at")) {
        label.resize(space);
    }
    return label;
}

/// Whether digits with this suffix are still a number, unlike those of "3rd" or "5x2".
bool mayFollowNumber(std::string_view suffix) {
    return suffix.empty() || suffix == "." || isTimeUnit(suffix) || suffix.starts_with('/') || mayStartSpread(suffix);
}

/// The length of the "±", "+-" or "+/-" that `text` starts with, or 0.
std::size_t plusMinusLength(std::string_view text) {
    if (const std::size_t length = matchedPrefixLength(text, {"±", "+-"}); length > 0) {
        return length;
    }
    constexpr std::string_view spelledOut = "+/-";
    const bool isSpelledOut = leadingRun(text.substr(0, spelledOut.size()), spelledOut) == spelledOut.size();
    return isSpelledOut ? spelledOut.size() : 0;
}

bool endsInFold(std::string_view label) {
    return label.ends_with("fold") || label.ends_with("Fold") || label.ends_with("FOLD");
}

/// "models=['svm', 'knn']" tells what is going to be run, and not whose the next scores are.
bool listsContexts(Topic topic, std::string_view value) {
    return isContext(topic) && value.starts_with('[');
}

/// The length of the "(95% CI 0.7-0.9)" or "range: [0.1, 0.9]" that `text` starts with, or 0.
std::size_t rangeLength(std::string_view text) {
    std::size_t at = matchedPrefixLength(text, {"("});
    at += matchedPrefixLength(text.substr(at), {"90%", "95%", "99%"});
    at += leadingRun(text.substr(at), " ");
    const std::size_t word = matchedPrefixLength(text.substr(at), {"CI95", "ci95", "CI", "ci", "range", "Range"});
    if (word == 0) {
        return 0;
    }
    at += word;
    at += leadingRun(text.substr(at), " :=[(");

    const std::size_t lower = numberLength(text.substr(at));
    const bool isFraction = contains(text.substr(at, lower), '.');
    at += lower;
    at += leadingRun(text.substr(at), " ");
    const std::size_t link = matchedPrefixLength(text.substr(at), {",", "-", "–", "to"});
    at += link;
    at += leadingRun(text.substr(at), " ");
    const std::size_t upper = numberLength(text.substr(at));
    if (!isFraction || link == 0 || !contains(text.substr(at, upper), '.')) {
        return 0;
    }
    at += upper;
    return at + leadingRun(text.substr(at), ")]");
}

/// Whether a label of this topic is followed by a name, which may have several words.
bool isFollowedByName(Topic topic) {
    return topic == Topic::Model || topic == Topic::DataSet || topic == Topic::MetricName || topic == Topic::Site ||
           topic == Topic::Parameter;
}

/// "Training and scoring model: Random Forest", where nothing but the name follows the colon.
bool announcesModel(std::string_view label, std::string_view rest) {
    const bool endsInModel = label.ends_with(" model") || label.ends_with(" Model");
    return endsInModel && isLetter(rest.front()) &&
           withoutOrnament(rest).find_first_of(":=.") == std::string_view::npos && isAnnouncement(label);
}

/// The text up to the next comma, semicolon, bar or tab.
std::string_view firstField(std::string_view text) {
    return text.substr(0, text.find_first_of(",;|\t"));
}

/// The length of the name that `text` starts with. It ends before the next label, a wide gap or the word "fold".
std::size_t leadingNameLength(std::string_view text) {
    std::string_view name = firstField(text);
    const std::size_t nextSeparator = name.find_first_of("=:");
    if (nextSeparator != std::string_view::npos) {
        const std::size_t spaceBeforeLabel = name.rfind(' ', nextSeparator);
        name = name.substr(0, spaceBeforeLabel);
    }
    return std::min({name.size(), text.find("  "), lowerCase(name).find(" fold")});
}

/// The length of the value at the start of `text`, which is neither a number nor in brackets. `separator` is the "=" or
/// ":" before it. Absent if the text is no value for a label of this topic.
std::optional<std::size_t> textValueLength(std::string_view text, Topic topic, char separator) {
    if (topic == Topic::Params) {
        return std::min(text.find('|'), text.size()); // They have commas and labels of their own.
    }
    if (separator == ':' && isFollowedByName(topic)) {
        return leadingNameLength(text);
    }

    const std::string_view field = firstField(text);
    const std::string_view word = field.substr(0, field.find(' '));
    const bool isMissingOrMistypedScore = topic == Topic::Score && (isMissing(word) || hasDigitAt(word, 0));
    if (separator == '=' || isMissingOrMistypedScore) {
        return word.size();
    }
    return std::nullopt;
}

} // namespace

const LabelledValue* LogLine::about(Topic topic) const {
    const auto found = std::ranges::find(values, topic, &LabelledValue::topic);
    return found == values.end() ? nullptr : &*found;
}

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
    if (label.empty() || !isFoldLabel(value)) {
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
        const Topic topic = listsContexts(name.topic, value) ? Topic::Other : name.topic;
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
    if (label.empty() || rest_.empty()) {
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

void LogLineParser::readWord() {
    if (takeOrdinalFold() || takeBracketedDuration() || takeRange()) {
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

    // A dict is taken for hyperparameters, whatever stands before it.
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

    const std::string_view message = withoutLoggerPrefix(line);
    rest_ = trim(message.substr(0, longestLine));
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
             .prefix = line.substr(0, line.size() - message.size()),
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

bool givesScore(const LabelledValue& value) {
    if (value.topic == Topic::Unknown) {
        return contains(value.value, '.') && looksNumeric(value.value);
    }
    return value.topic == Topic::Score;
}

const LabelledValue* foldIn(const LogLine& line) {
    const LabelledValue* fold = line.about(Topic::Fold);
    if (fold == nullptr || lowerCase(fold->label).ends_with("folds")) {
        return nullptr;
    }
    return fold;
}

bool hasScore(const LogLine& line) {
    return std::ranges::any_of(line.values, givesScore);
}

std::string patternOf(const LogLine& line) {
    std::string pattern = line.subject;
    for (const LabelledValue& value : line.values) {
        if (givesScore(value) || value.topic == Topic::Spread) {
            pattern += cat('\n', value.label);
        }
    }
    return pattern;
}

bool isContext(Topic topic) {
    return topic == Topic::Model || topic == Topic::Repeat || topic == Topic::DataSet || topic == Topic::MetricName ||
           topic == Topic::Counter;
}

} // namespace ncv
