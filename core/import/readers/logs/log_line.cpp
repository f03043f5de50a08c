#include "core/import/readers/logs/log_line.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/readers/literals/literal_parser.h"

#include <algorithm>
#include <utility>

namespace ncv {
namespace {

constexpr std::string_view separators = ",;|\t[]\"";
constexpr std::string_view logLevels = "cv|end|score|info|debug|notice|root|__main__|main|done|finished";

std::string_view withoutOrnament(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" -=*#>.:/");
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" -=*#>.:/") - first + 1);
}

std::size_t lengthOf(std::string_view text, std::string_view characters) {
    return std::min(text.find_first_not_of(characters), text.size());
}

} // namespace

const LabelledValue* LogLine::about(Topic topic) const {
    const auto found = std::ranges::find(values, topic, &LabelledValue::topic);
    return found == values.end() ? nullptr : &*found;
}

void LogLineParser::skipTimestamp() {
    const std::size_t length = lengthOf(rest_, "[]0123456789-/:.,TZ+ ");
    const std::string_view start = rest_.substr(0, length);
    if (std::ranges::count(start, ':') >= 2) {
        rest_.remove_prefix(start.ends_with('T') || start.ends_with('Z') ? length - 1 : length);
    }
}

/// A number with its "%", without a following "/5" or unit of time. Empty if none starts here.
std::string_view LogLineParser::takeNumber() {
    rest_.remove_prefix(rest_.size() > 1 && rest_[0] == '$' && isDigit(rest_[1]) ? 1 : 0);
    std::size_t length = rest_.starts_with("−") ? 3 : lengthOf(rest_.substr(0, 1), "+-");
    length += lengthOf(rest_.substr(length), "0123456789.");
    if (length + 1 < rest_.size() && rest_[length] == ',' && isDigit(rest_[length + 1]) &&
        !contains(rest_.substr(0, length), '.')) {
        length += lengthOf(rest_.substr(length), "0123456789,.");
    }
    if (length > 0 && length + 2 < rest_.size() && contains("eE", rest_[length]) && isDigit(rest_[length + 2])) {
        length += 2 + lengthOf(rest_.substr(length + 2), "0123456789");
    }
    while (length > 1 && contains(",.", rest_[length - 1])) {
        --length;
    }
    length += rest_.substr(length).starts_with(" %") ? 2 : lengthOf(rest_.substr(length, 1), "%");
    const std::string_view number = rest_.substr(0, length);
    const std::string_view tail = rest_.substr(length, rest_.substr(length).find_first_of(" ,;|\t)]:\""));
    if (!looksNumeric(number) ||
        !(tail.empty() || isOneOf(tail, "s|ms|sec|min|.") || contains("/(+", tail.front()) || tail.starts_with("±"))) {
        return {};
    }
    outOf_ = tail.starts_with('/') ? parseNumber(tail.substr(1), DecimalMark::Point) : std::nullopt;
    rest_.remove_prefix(length +
                        (tail.starts_with('(') || tail.starts_with('+') || tail.starts_with("±") ? 0 : tail.size()));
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

/// "± 0.02", "(+/- 0.02)" or "(0.02)" after a number.
void LogLineParser::takeSpread() {
    const std::string_view before = rest_;
    rest_.remove_prefix(lengthOf(rest_, " "));
    const bool bracketed = rest_.starts_with('(');
    rest_.remove_prefix(bracketed ? 1 : 0);
    const std::size_t sign =
        rest_.starts_with("±") || rest_.starts_with("+-") ? 2 : lengthOf(rest_.substr(0, 3), "+/-") / 3 * 3;
    rest_ = trim(rest_.substr(sign));
    if ((bracketed || sign > 0) && contains(takeNumber(), '.')) {
        rest_.remove_prefix(lengthOf(rest_.substr(0, 1), ")"));
        line_.sumsUp = true;
    } else {
        rest_ = before;
    }
}

void LogLineParser::add(std::string value, bool marked) {
    std::string label(withoutOrnament(std::exchange(label_, {})));
    const std::vector<Word> words = wordsOf(label);
    // "SVM outer fold 1": what stands before the fold's word is the subject.
    for (std::size_t first = 0; first < words.size() && words.size() < 12 && isFoldLabel(value); ++first) {
        const std::string tail = label.substr(words[first].begin);
        const Topic topic = meaning_(tail).topic;
        if (topic == Topic::Fold || topic == Topic::Repeat || topic == Topic::Counter ||
            isOneOf(lowerCase(tail), "inner fold|epoch")) {
            label_ = label.substr(0, words[first].begin);
            endPhrase();
            label = tail;
            break;
        }
    }
    if (label == "CV" && outOf_) {
        label = "fold"; // scikit-learn's "[CV 1/5]".
    }
    const ColumnName& name = meaning_(label);
    if (const auto count = parseNumber(value, DecimalMark::Point); name.topic == Topic::Score && count && outOf_ > 0) {
        value = exactText(*count / *outOf_); // "40/50" correct.
    }
    outOf_.reset();
    line_.isProgress = line_.isProgress || isOneOf(lowerCase(label), "epoch|inner fold|inner_fold|candidate|batch");
    line_.sumsUp = line_.sumsUp || name.topic == Topic::Spread || (name.isMean && name.part != Part::Inner) ||
                   isSummaryLabel(label);
    const bool isKnown = name.topic > Topic::Index && name.topic != Topic::Other;
    if (!label.empty() && (marked || isKnown || isUsualHyperparameter(label))) {
        line_.values.push_back({std::move(label), std::move(value), name.topic});
    } else if (contains(value, '.')) {
        ++line_.bareFractions;
        line_.lastBareFraction = std::move(value);
        label_ = std::move(label);
        endPhrase();
    }
}

void LogLineParser::endPhrase() {
    const std::string phrase(withoutOrnament(std::exchange(label_, {})));
    const std::size_t space = phrase.find(' ');
    if (space != std::string::npos && meaning_(phrase.substr(0, space)).topic == Topic::Model) {
        line_.values.push_back({"model", std::string(trim(phrase.substr(space))), Topic::Model});
    } else if (!phrase.empty() && !isOneOf(lowerCase(phrase), logLevels) && std::ranges::any_of(phrase, isLetter)) {
        line_.subject += cat(line_.subject.empty() ? "" : " ", phrase);
    }
}

/// After "=" or ":".
void LogLineParser::readMarkedValue() {
    const bool equals = rest_.front() == '=';
    if (rest_.starts_with("===")) { // The rule around a heading.
        rest_.remove_prefix(lengthOf(rest_, "="));
        endPhrase();
        return;
    }
    rest_ = trim(rest_.substr(1));
    const std::string label(withoutOrnament(label_));
    if (label.empty() || rest_.empty()) {
        return;
    }
    if (const std::string_view number = takeNumber(); !number.empty()) {
        add(std::string(number), true);
        takeSpread();
        return;
    }
    const Topic topic = meaning_(label).topic;
    const bool takesText = topic == Topic::Model || topic == Topic::DataSet || topic == Topic::MetricName ||
                           topic == Topic::Site || topic == Topic::Parameter;
    std::size_t length = std::min(rest_.find_first_of(topic == Topic::Params ? "|" : ",;|\t"), rest_.size());
    const std::string_view word = rest_.substr(0, std::min(length, rest_.find(' ')));
    if (const std::string_view group =
            (equals || topic > Topic::Index) && !(topic == Topic::Score && rest_.starts_with('(')) ? takeGroup() : "";
        !group.empty()) {
        add(literalText(group), true);
    } else if (topic == Topic::Params || takesText || equals ||
               (topic == Topic::Score && (isMissing(word) || isDigit(word.empty() ? ' ' : word.front())))) {
        // The value ends before the next label.
        const std::size_t next =
            topic == Topic::Params ? std::string_view::npos : rest_.substr(0, length).find_first_of("=:");
        length = next == std::string_view::npos ? length : std::min(rest_.rfind(' ', next), length);
        length = takesText && !equals
                     ? std::min({length, rest_.find("  "), lowerCase(rest_.substr(0, length)).find(" fold")})
                     : length;
        length = topic == Topic::Params || (takesText && !equals) ? length : word.size();
        add(std::string(withoutOrnament(rest_.substr(0, length))), true);
        rest_.remove_prefix(length);
    } else {
        endPhrase();
    }
}

void LogLineParser::readWord() {
    if (const std::string_view number = takeNumber(); !number.empty()) {
        add(std::string(number), false);
        takeSpread();
        if (rest_.starts_with(" of ") && rest_.size() > 4 && isDigit(rest_[4])) {
            rest_.remove_prefix(4 + lengthOf(rest_.substr(4), "0123456789"));
        }
        return;
    }
    if (const std::string_view group = rest_.starts_with('{') ? takeGroup() : ""; !group.empty()) {
        label_ = meaning_(label_).topic == Topic::Params ? label_ : "params";
        add(literalText(group), true);
        return;
    }
    const std::string_view word = rest_.substr(0, std::max<std::size_t>(rest_.find_first_of(" =:,;|\t[]\""), 1));
    rest_.remove_prefix(word.size());
    const auto mention = foldMentionedIn(word);
    if (isOneOf(word, "-|--|->|–|—|→|/")) {
        endPhrase();
    } else if (mention && mention->rest.empty()) {
        endPhrase();
        line_.values.push_back({"fold", std::string(word.substr(0, word.find('/'))), Topic::Fold});
    } else {
        // "(n=20)" is a remark of its own, but "(test)" belongs to the label.
        const bool opensRemark = word.starts_with('(') && !word.ends_with(')') &&
                                 (rest_.starts_with('=') || rest_.starts_with(':') || label_.empty());
        label_ += cat(label_.empty() ? "" : " ", word.substr(opensRemark ? 1 : 0));
        label_ = label_ == ")" ? "" : label_;
    }
}

LogLine LogLineParser::parse(std::string_view line) {
    rest_ = trim(line.substr(0, 20'000));
    rest_.remove_suffix(rest_.ends_with("...") ? 3 : 0);
    label_.clear();
    line_ = {};
    skipTimestamp();
    while (!rest_.empty()) {
        const char c = rest_.front();
        if (c == '=' || c == ':') {
            readMarkedValue();
        } else if (c == ' ' || contains(separators, c)) {
            const bool startsColumn = rest_.starts_with("  ") && !label_.empty() &&
                                      meaning_(label_).topic == Topic::Unknown &&
                                      isLetter(trim(rest_).empty() ? ' ' : trim(rest_).front());
            if (c != ' ' || startsColumn) {
                endPhrase();
            }
            rest_.remove_prefix(1);
        } else {
            readWord();
        }
    }
    endPhrase();
    return std::move(line_);
}

bool givesScore(const LabelledValue& value) {
    return value.topic == Topic::Score ||
           (value.topic == Topic::Unknown && contains(value.value, '.') && looksNumeric(value.value));
}

const LabelledValue* foldIn(const LogLine& line) {
    const LabelledValue* fold = line.about(Topic::Fold);
    return fold != nullptr && !lowerCase(fold->label).ends_with("folds") ? fold : nullptr;
}

bool isContext(Topic topic) {
    return topic == Topic::Model || topic == Topic::Repeat || topic == Topic::DataSet || topic == Topic::MetricName ||
           topic == Topic::Counter;
}

} // namespace ncv
