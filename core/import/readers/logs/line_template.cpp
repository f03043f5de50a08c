#include "core/import/readers/logs/line_template.h"

#include "core/base/text.h"
#include "core/import/lex/number_tokens.h"
#include "core/import/names/announcements.h"
#include "core/import/names/vocabulary.h"
#include "core/import/names/word_table.h"
#include "core/table/number_cells.h"

#include <algorithm>
#include <array>
#include <deque>
#include <functional>
#include <set>

namespace ncv::inline import {
namespace {

using ValueKind = ValueSlot::Kind;

const std::deque<RE2>& toolPatterns() {
    static const std::deque<RE2> patterns = [] {
        std::deque<RE2> compiled;
        for (const ToolLine& tool : toolLines) {
            compiled.emplace_back(replaceAll(tool.pattern, "#", R"([\x01\x02])"));
        }
        return compiled;
    }();
    return patterns;
}

/// The length of the match with which the text starts, or 0.
std::size_t lengthOfStart(std::string_view text, const RE2& pattern) {
    re2::StringPiece match;
    return pattern.Match(pieceOf(text), 0, text.size(), RE2::ANCHOR_START, &match, 1) ? match.size() : 0;
}

std::optional<CounterKind> counterNamed(std::string_view word) {
    for (const auto& [kind, list] : {std::pair{CounterKind::Fold, words::logFolds},
                                     {CounterKind::Repeat, words::logRepeats},
                                     {CounterKind::Epoch, words::logEpochs},
                                     {CounterKind::Step, words::logSteps},
                                     {CounterKind::Unsure, words::logCounters}}) {
        if (isOneOf(word, list)) {
            return kind;
        }
    }
    return std::nullopt;
}

/// Whether most items are numbers, and the others are mistyped ones.
bool holdsList(std::string_view text) {
    const std::vector<std::string_view> items = itemsOf(text);
    const auto mayBeNumber = [](std::string_view item) {
        return isListValue(item) ||
               (std::ranges::any_of(item, isDigit) && item.find_first_of(" =:/()[]{}'\"") == std::string_view::npos);
    };
    return items.size() > 1 && std::ranges::all_of(items, mayBeNumber) &&
           2 * std::ranges::count_if(items, isListValue) > std::ssize(items);
}

/// Goes along a masked line. The text since the last value or counter is pending: it may become the next one's label.
class LineScanner {
public:
    LineScanner(const MaskedLine& line, std::string_view foldWord)
        : line_(line), text_(line.text()), foldWord_(foldWord) {}

    LineTemplate scan() {
        const std::size_t prefixLength = line_.line().size() - withoutLoggerPrefix(line_.line()).size();
        while (line_.original({0, result_.prefix.end}).size() < prefixLength) {
            ++result_.prefix.end;
        }
        pending_ = result_.prefix.end;

        if (!readToolLine()) {
            for (std::size_t at = pending_; at < text_.size();) {
                at = std::max(at + 1, readAt(at));
            }
            finishNames();
        }

        std::set<std::string> labels = setOf(result_.counters, &CounterSlot::word);
        for (const ValueSlot& value : result_.values) {
            if (value.kind != ValueKind::Duration) {
                labels.insert(cat("=", value.toolLabel, value.label.empty() ? "" : value.label.back().in(text_)));
            }
        }
        result_.signature = std::hash<std::string>()(join({labels.begin(), labels.end()}, "|"));
        return std::move(result_);
    }

private:
    std::string_view after(std::size_t at) const { return text_.substr(at + 1); }
    ColumnName meaningOf(TextSpan label) const { return understand(line_.original(label)); }
    bool namesFold() const { return contains(result_.counters, CounterKind::Fold, &CounterSlot::kind); }

    /// False if the line is still to be scanned.
    bool readToolLine() {
        constexpr std::size_t mostGroups = 4;
        const std::string_view message = text_.substr(pending_);
        for (std::size_t index = 0; index < toolLines.size(); ++index) {
            const RE2& pattern = toolPatterns()[index];
            std::array<re2::StringPiece, mostGroups> groups;
            if (!pattern.Match(pieceOf(message), 0, message.size(), RE2::UNANCHORED, groups.data(),
                               pattern.NumberOfCapturingGroups() + 1)) {
                continue;
            }

            const auto spanOf = [&](std::size_t group) {
                const auto begin = static_cast<std::size_t>(groups.at(group).data() - text_.data());
                return TextSpan{begin, begin + groups.at(group).size()};
            };
            const ToolLine& tool = toolLines.at(index);
            result_.tool = tool.kind;
            if (tool.kind == ToolLineKind::Round) {
                result_.counters.push_back({.kind = CounterKind::Epoch, .word = "round", .number = spanOf(1)});
                pending_ = spanOf(1).end;
            } else if (tool.kind == ToolLineKind::Values) {
                for (const std::string_view label : split(tool.labels, '|')) {
                    result_.values.push_back({.toolLabel = label, .value = spanOf(result_.values.size() + 1)});
                }
            }
            return tool.kind != ToolLineKind::Round;
        }
        return false;
    }

    /// The last segment of the pending text, if only a sign such as "=" or a word such as "of" leads on to `at`.
    TextSpan labelBefore(std::size_t at) const {
        static const RE2 link(
            R"((?:[\s:='"*\])>~≈：→│┃]|\s-+\s|->|\x01/\x01|\b(?:of|is|was|are)\b)*(?:\b(?:array|tensor|np\.\w+))?\(?$)");
        constexpr std::size_t longestLabel = 300;
        const TextSpan pending{std::max(pending_, at - std::min(at, longestLabel)), at};
        re2::StringPiece found;
        link.Match(pieceOf(pending.in(text_)), 0, at - pending.begin, RE2::UNANCHORED, &found, 1);

        // A closing parenthesis is the label's own, as in "RMSE (kg)".
        const std::size_t end = at - found.size() + (found.starts_with(")") ? 1 : 0);
        const std::vector<TextSpan> segments = segmentsOf(text_, {pending.begin, end});
        const bool leadsOn = !segments.empty() && segments.back().end >= trimmed(text_, {pending.begin, end}).end;
        return leadsOn ? segments.back() : TextSpan{at, at};
    }

    /// The pending text up to `end` is no label. It may name a part, a metric or a model.
    void takeWordsBefore(std::size_t end) {
        for (const TextSpan segment : segmentsOf(text_, {pending_, end})) {
            const ColumnName meaning = meaningOf(segment);
            if (partNamed(line_.original(segment))) {
                part_ = segment;
            } else if (!meaning.metric.empty()) {
                metric_ = segment;
            }
            if (std::ranges::any_of(segment.in(text_), [](char c) { return isLetter(c) || !isAscii(c); })) {
                result_.names.push_back({NameSlot::Rank::Marked, segment});
            }
        }
    }

    /// The label, after the words that hold for the whole line.
    std::vector<TextSpan> completed(TextSpan label) {
        const ColumnName meaning = meaningOf(label);
        const bool isVague = label.empty() || meaning.topic == Topic::Fold ||
                             isOneOf(label.in(text_), words::perFold) ||
                             (meaning.topic == Topic::Score && meaning.metricAndExtra.empty());
        std::vector<TextSpan> pieces;
        if (!part_.empty() && meaning.part == Part::Unstated && (isVague || meaning.topic == Topic::Score)) {
            pieces.push_back(part_);
        }
        if (isVague && !metric_.empty() && (!label.empty() || !result_.counters.empty())) {
            pieces.push_back(metric_);
        }
        if (!isVague || meaning.topic == Topic::Score) {
            pieces.push_back(label);
        }

        // In "Train MSE: 1.2, R2: 0.9" the part goes on.
        const std::size_t space = label.in(text_).find(' ');
        if (meaning.part != Part::Unstated) {
            const TextSpan first{label.begin, label.begin + std::min(space, label.end - label.begin)};
            part_ = space != std::string_view::npos && partNamed(first.in(text_)) ? first : TextSpan();
        }
        return pieces;
    }

    std::size_t addValue(ValueKind kind, TextSpan label, TextSpan value) {
        takeWordsBefore(label.begin);
        const TextSpan subject = result_.names.empty() ? TextSpan() : result_.names.back().text;
        result_.values.push_back({.kind = kind, .label = completed(label), .subject = subject, .value = value});
        if (kind == ValueKind::Number && !meaningOf(label).metric.empty()) {
            lastMetric_ = label;
        }
        return pending_ = value.end;
    }

    std::size_t addList(TextSpan label, TextSpan list) {
        metric_ = metric_.empty() ? lastMetric_ : metric_; // "R2 = 0.81 ± 0.02, per fold: [...]"
        return addValue(ValueKind::List, label, list);
    }

    /// Returns where to go on.
    std::size_t readAt(std::size_t at) {
        if (isMask(text_[at])) {
            return readNumber(at);
        }
        if (contains("[({", text_[at])) {
            return readBrackets(at);
        }
        return contains("=:", text_[at]) ? readAssignment(at) : at;
    }

    std::size_t readBrackets(std::size_t open) {
        constexpr std::size_t mostBrackets = 200; // Each may be followed to the end of the line.
        if (++brackets_ > mostBrackets) {
            return open;
        }
        const TextSpan all{open, std::min(closingOf(text_, open) + 1, text_.size())};
        static const RE2 position(R"(\[ *\x01/\x01 *\( *[\x01\x02]%\)\])"); // "Epoch 2 [640/4000 (16%)]"
        if (contains(result_.counters, CounterKind::Epoch, &CounterSlot::kind) &&
            RE2::FullMatch(pieceOf(all.in(text_)), position)) {
            const std::size_t rows = text_.find(wholeMask, open);
            result_.counters.push_back({.kind = CounterKind::Step, .word = "batch", .number = {rows, rows + 1}});
            return all.end;
        }
        const TextSpan label = labelBefore(open);
        if (text_[open] == '{') {
            const bool isParams =
                meaningOf(label).topic == Topic::Params || isOneOf(lowerCase(label.in(text_)), words::best);
            return isParams ? addValue(ValueKind::Text, label, all) : open;
        }
        // After a value, parentheses hold its interval.
        const bool mayBeList = text_[open] == '[' || result_.values.empty();
        return mayBeList && holdsList(line_.original(all)) ? addList(label, all) : open;
    }

    /// After "=" or ":", a list without brackets, a name, or a hyperparameter that is a word.
    std::size_t readAssignment(std::size_t sign) {
        const TextSpan rest{std::min(text_.find_first_not_of(" \t*", sign + 1), text_.size()), text_.size()};
        if (rest.empty() || contains("=:[({", text_[rest.begin])) {
            return sign;
        }
        const TextSpan label = labelBefore(sign);
        if (std::ranges::all_of(label.in(text_), isMask)) {
            return sign;
        }
        if (isMask(text_[rest.begin]) && contains(rest.in(text_), fractionMask) && !namesFold() &&
            result_.values.size() < 2 && holdsList(line_.original(rest))) {
            return addList(label, rest);
        }

        // "Training and scoring model: SVM"
        const bool endsInModel =
            isAnnouncement(label.in(text_)) && meaningOf(lastWordOf(text_, label)).topic == Topic::Model;
        const Topic topic = endsInModel ? Topic::Model : meaningOf(label).topic;
        const bool isName = topic == Topic::Model || topic == Topic::DataSet;
        const bool isSetting = topic == Topic::Params || topic == Topic::Parameter ||
                               (topic == Topic::Unknown && isUsualHyperparameter(label.in(text_)));
        const std::vector<TextSpan> words = isName || isSetting ? segmentsOf(text_, rest) : std::vector<TextSpan>();
        if (words.empty() ||
            (words.front().end == rest.begin + 1 && isMask(text_[rest.begin]) && topic != Topic::Params)) {
            return sign;
        }

        TextSpan value = words.front();
        if (isSetting) {
            // "best params: C=1, gamma=0.1" goes on to the next bar.
            const bool hasPairs = topic == Topic::Params && text_.substr(value.end).starts_with('=');
            value.end = hasPairs ? std::min(text_.find_first_of("|;", value.end), text_.size()) : value.end;
            return addValue(ValueKind::Text, label, trimmed(text_, value));
        }
        if (const std::size_t open = value.in(text_).find(" ("); contains(value.in(text_), '=')) {
            value.end = std::min(value.end, value.begin + std::min(open, text_.size()));
        }
        takeWordsBefore(label.begin);
        result_.names.push_back({topic == Topic::Model ? NameSlot::Rank::Labelled : NameSlot::Rank::DataSet, value});
        return pending_ = value.end;
    }

    /// Absent unless the number at `at` counts folds, epochs or the like.
    std::optional<std::size_t> readCounter(std::size_t at) {
        static const RE2 ordinal(R"((?i)(?:st|nd|rd|th) fold\b|\s?折)");
        static const RE2 total(R"(\s?(?:/|of |out of )\s?\x01)");
        static const RE2 link(R"((?i)(?:[\s#:=_\['"-]|n°|\bn[or]\.)*$)");
        if (const std::size_t length = lengthOfStart(after(at), ordinal); length > 0) {
            result_.counters.push_back({.word = "fold", .number = {at, at + 1}});
            return pending_ = at + 1 + length;
        }

        re2::StringPiece found;
        link.Match(pieceOf(text_.substr(0, at)), pending_, at, RE2::UNANCHORED, &found, 1);
        const TextSpan word = lastWordOf(text_, {pending_, at - found.size()});
        std::optional<CounterKind> kind =
            !word.empty() && word.in(text_) == foldWord_ ? CounterKind::Fold : counterNamed(lowerCase(word.in(text_)));
        TextSpan before = lastWordOf(text_, trimmed(text_, {pending_, word.begin}));
        const std::string qualifier = lowerCase(before.in(text_));
        if (!kind || after(at).starts_with('%') ||
            (text_[at] != wholeMask && (kind != CounterKind::Epoch || namesFold()))) {
            return std::nullopt;
        }
        if (isOneOf(qualifier, words::beforeNoCounter)) {
            takeWordsBefore(before.begin);
            return pending_ = at + 1;
        }

        if (qualifier == "inner") {
            kind = CounterKind::Step;
        } else if (qualifier == "outer" && kind == CounterKind::Unsure) {
            kind = CounterKind::Fold;
        }
        const bool isQualified = isOneOf(qualifier, "inner|outer|cv|k|for|of|on|in");
        takeWordsBefore(isQualified ? before.begin : word.begin);
        const std::size_t end = at + 1 + lengthOfStart(after(at), total);
        result_.counters.push_back({*kind,
                                    lowerCase(word.in(text_)),
                                    {at, at + 1},
                                    {std::max(at + 1, end - 1), end},
                                    !result_.values.empty() && text_.substr(0, word.begin).ends_with('(')});
        return pending_ = end;
    }

    /// "± 0.02", "(0.02)", or an end of "(95% CI 0.7-0.9)".
    bool isSpreadOfLastValue(std::size_t at) const {
        static const RE2 link(R"((?i)[\s%(\[]*(?:±|\+/?-|\\pm|\(|\x01\s?% ?CI[\s:=\[(]*)\s*)");
        static const RE2 linkOfEnds(R"(%?\s*(?:-|–|,|to)\s*)");
        if (result_.values.empty()) {
            return false;
        }
        const std::string_view between = TextSpan{pending_, at}.in(text_);
        return RE2::FullMatch(pieceOf(between), link) ||
               (result_.values.back().spreads.size() == 1 && RE2::FullMatch(pieceOf(between), linkOfEnds));
    }

    /// Else it is a word of its label, as in "top 5 accuracy" and "VGG 16".
    bool isWholeValue(std::size_t at, TextSpan label) const {
        static const RE2 end(R"(\s*(?:$|[,;|)}\t]|\.?\s\s|\s-\s)|\s\w+=)");
        if (after(at).starts_with('/') || after(at).starts_with(':') || after(at).starts_with('-')) {
            return false;
        }
        const bool isAssigned = TextSpan{label.end, at}.in(text_).find_first_of("=:") != std::string_view::npos;
        const Topic topic = meaningOf(label).topic;
        const bool isKnown = topic == Topic::Score || topic == Topic::Size || (label.empty() && namesFold());
        return (isAssigned && !label.empty()) || (isKnown && (after(at).empty() || lengthOfStart(after(at), end) > 0));
    }

    std::size_t readNumber(std::size_t at) {
        static const RE2 percent(R"(\s?%)");
        static const RE2 interval(R"((?i)\s?% ?(?:CI|conf))");
        static const RE2 timeUnit(R"(\s?(?:s|ms|us|secs?|seconds|min|mins|minutes|h|hours|it/s)(?:$|[^-\w=:]))");
        const bool isWhole = text_[at] == wholeMask;
        if (const auto next = readCounter(at)) {
            return *next;
        }
        const bool isInVersion = after(at).starts_with(cat(".", wholeMask));
        if (isInVersion || lengthOfStart(after(at), interval) > 0) {
            return at + (isInVersion ? 3 : 1);
        }

        const TextSpan number{at, at + 1 + lengthOfStart(after(at), percent)};
        if (isSpreadOfLastValue(at)) {
            result_.values.back().spreads.push_back(number);
            return pending_ = number.end;
        }
        TextSpan label = labelBefore(at);
        if (const std::size_t unit = lengthOfStart(after(at), timeUnit); unit > 0 && meaningOf(label).metric.empty()) {
            return pending_ =
                       addValue(ValueKind::Duration, label, number) + unit - (isLetter(text_[at + unit]) ? 0 : 1);
        }

        if (isWhole && number.end == at + 1 && !isWholeValue(at, label)) {
            return at;
        }

        // "Fold 1: 0.81 accuracy"
        const TextSpan rest = trimmed(text_, {number.end, text_.size()});
        if (label.empty() && namesFold() && std::ranges::none_of(rest.in(text_), isMask) &&
            namesOnlyMetric(rest.in(text_))) {
            addValue(ValueKind::Number, label, number);
            result_.values.back().label = {rest};
            return pending_ = text_.size();
        }
        return addValue(ValueKind::Number, label, number);
    }

    /// A line without scores is a heading. It is marked by rules, by brackets or by its words, or else it is plain.
    void finishNames() {
        const auto isScore = [&](const ValueSlot& value) {
            return understand(labelOf(value, line_)).topic == Topic::Score || value.kind == ValueKind::List;
        };
        if (!result_.counters.empty() || std::ranges::any_of(result_.values, isScore)) {
            takeWordsBefore(text_.size());
            return;
        }

        const TextSpan whole{result_.prefix.end, text_.size()};
        const std::string_view heading = trim(line_.original(whole));
        if (heading.starts_with('[') && !heading.ends_with(']') && result_.values.empty() && result_.names.empty()) {
            takeWordsBefore(text_.size()); // "[RUN] Fitting tree"
            return;
        }
        if (heading.empty()) {
            return;
        }
        const bool isMarked = contains("#=*[>\xE2", heading.front()) || heading.starts_with("--") ||
                              isAnnouncement(heading) || mentionsLearner(heading);
        const bool isBare = result_.names.empty() && result_.values.empty();
        for (NameSlot& name : result_.names) {
            name.rank = name.rank == NameSlot::Rank::Marked && !isMarked ? NameSlot::Rank::Plain : name.rank;
        }
        if (isBare || !result_.values.empty()) {
            result_.names.push_back({isBare && isMarked ? NameSlot::Rank::Marked : NameSlot::Rank::Plain, whole});
        }
    }

    const MaskedLine& line_;
    std::string_view text_;
    std::string_view foldWord_;
    std::size_t pending_ = 0; ///< Where the pending text starts.
    std::size_t brackets_ = 0;
    TextSpan part_;   ///< Words such as "Test" that hold for the rest of the line.
    TextSpan metric_; ///< Words such as "Accuracy" in "Accuracy for fold 1: 0.84" that hold for the rest of the line.
    TextSpan lastMetric_;
    LineTemplate result_;
};

} // namespace

LineTemplate templateOf(const MaskedLine& line, std::string_view foldWord) {
    return LineScanner(line, foldWord).scan();
}

std::string labelOf(const ValueSlot& slot, const MaskedLine& line) {
    static const RE2 suffix(pieceOf(toolLabelSuffix));
    std::string label(slot.toolLabel);
    for (const TextSpan piece : slot.label) {
        label += label.empty() ? "" : " ";
        label += line.original(piece);
    }
    if (label.find_first_of("'-.") != std::string::npos) {
        RE2::Replace(&label, suffix, R"(\1 )");
    }
    return std::string(trim(label));
}

std::vector<std::string_view> itemsOf(std::string_view list) {
    const bool hasBrackets = list.starts_with('[') || list.starts_with('(');
    list.remove_prefix(hasBrackets ? 1 : 0);
    list.remove_suffix(hasBrackets && (list.ends_with(']') || list.ends_with(')')) ? 1 : 0);
    std::vector<std::string_view> items = listItems(list);
    for (std::string_view& item : items) {
        if (const std::size_t open = item.find('('); item.starts_with("np.") && item.ends_with(')')) {
            item = item.substr(open + 1, item.size() - open - 2);
        }
    }
    return items;
}

const LineTemplate& TemplateCache::operator()(const MaskedLine& line) {
    auto found = templates_.find(line.text());
    if (found == templates_.end()) {
        found = templates_.emplace(line.text(), templateOf(line, foldWord_)).first;
    }
    return found->second;
}

} // namespace ncv::inline import
