#include "core/import/pointing/pointed_line.h"

#include "core/base/text.h"
#include "core/import/lex/number_tokens.h"
#include "core/import/names/announcements.h"
#include "core/import/names/vocabulary.h"
#include "core/import/names/word_table.h"
#include "core/import/readers/logs/log_lines.h"
#include "core/study/fold_labels.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <ranges>
#include <utility>

namespace ncv::inline import {
namespace {

bool isOfWord(char c) {
    return isLetter(c) || isDigit(c) || c == '_' || c == '-' || (!isAscii(c) && c != '\xE2');
}

PatternSlot slotForLabel(const std::string& label, std::string_view number) {
    const ColumnName meaning = understand(label);
    if (meaning.topic == Topic::Size && isDigits(number)) {
        return {Role::Size};
    }
    PatternSlot slot{meaning.part == Part::Train   ? Role::Train
                     : meaning.part == Part::Inner ? Role::Inner
                                                   : Role::Outer,
                     meaning.metric};
    // The last word of an unknown label is likeliest to be the metric.
    std::vector<Word> words = wordsOf(meaning.extra);
    while (!words.empty() && isOneOf(words.back().text, words::linkingWords)) {
        words.pop_back();
    }
    if (slot.metric.empty() && !words.empty() && !mentionsLearner(meaning.extra) &&
        isLetter(words.back().text.front())) {
        slot.metric = spelled(meaning.extra, std::span(words).last(1));
    }
    return slot;
}

} // namespace

bool overlap(std::string_view a, std::string_view b) {
    return a.data() < b.data() + b.size() && b.data() < a.data() + a.size();
}

bool isMarked(const Marks& marks, std::string_view part) {
    return std::ranges::any_of(marks, [&](const Capture& mark) { return overlap(mark.text, part); });
}

PointedLine::PointedLine(std::string_view text, std::size_t offset)
    : mark_(decimalMarkOfLog(text)),
      lines_(logicalLinesOf(text)),
      masked_(std::prev(std::ranges::upper_bound(lines_, text.data() + offset, {},
                                                 [](const LogicalLine& line) { return line.text.data(); }))
                  ->text,
              mark_),
      shape_(templateOf(masked_)) {}

Capture PointedLine::valueAround(std::string_view character) const {
    for (const ValueSlot& slot : shape_.values) {
        std::string_view value = masked_.original(slot.value);
        if (!overlap(value, character)) {
            continue;
        }
        if (slot.kind == ValueSlot::Kind::Text) {
            return {{Role::Params}, value};
        }
        Capture capture{slotForLabel(labelOf(slot, masked_), value), value};
        if (const std::string name = headerAbove(value); !name.empty()) {
            capture.slot = slotForLabel(name, value);
        }
        capture.slot.isList = slot.kind == ValueSlot::Kind::List;
        if (capture.slot.isList && contains("[(", value.front())) {
            capture.text = trim(value.substr(1, value.size() - 2));
        }
        return capture;
    }
    for (const std::size_t at : masks()) {
        if (const std::string_view number = masked_.original({at, at + 1}); overlap(number, character)) {
            return {{isDigits(number) ? Role::Fold : Role::Outer}, number};
        }
    }

    std::size_t begin = static_cast<std::size_t>(character.data() - text().data());
    std::size_t end = begin;
    while (end < text().size() && isOfWord(text()[end])) {
        ++end;
    }
    while (end > begin && begin > 0 && isOfWord(text()[begin - 1])) {
        --begin;
    }
    const std::string_view word = wholeNameAround(text().substr(begin, end - begin));
    return {{namesOnlyMetric(word) ? Role::Metric : Role::Model}, word};
}

std::optional<std::string_view> PointedLine::fold() const {
    const auto named = std::ranges::find(shape_.counters, CounterKind::Fold, &CounterSlot::kind);
    if (named != shape_.counters.end()) {
        return masked_.original(named->number);
    }
    for (const std::size_t at : masks()) {
        const bool countsTraining = std::ranges::any_of(shape_.counters, [&](const CounterSlot& counter) {
            return counter.number.begin == at && counter.kind == CounterKind::Epoch;
        });
        if (masked_.text()[at] == wholeMask && !countsTraining && countsUp(at)) {
            return masked_.original({at, at + 1});
        }
    }
    return std::nullopt;
}

std::optional<std::string_view> PointedLine::foldInHeading(const Pattern& scores) const {
    std::map<std::string, std::vector<std::size_t>> linesOfShape;
    std::vector<std::size_t> scored;
    for (std::size_t index = 0; index < lines_.size(); ++index) {
        (scores.match(lines_[index].text)
             ? scored
             : linesOfShape[std::string(MaskedLine(withoutLoggerPrefix(lines_[index].text), mark_).text())])
            .push_back(index);
    }
    for (const auto& [shape, headings] : linesOfShape) {
        const auto headingOf = [&all = headings](std::size_t line) {
            return std::ranges::lower_bound(all, line) - all.begin();
        };
        const bool showsProgress = std::ranges::any_of(shape, [](char c) { return isMask(c) && c != wholeMask; });
        if (showsProgress || scored.size() < 2 || headings.size() >= 2 * scored.size() ||
            headingOf(scored.front()) == 0) {
            continue;
        }
        const PointedLine heading(lines_, lines_[headings.front()].text, mark_);
        const bool fitsScores = contains(heading.shape_.counters, CounterKind::Fold, &CounterSlot::kind) ||
                                std::ranges::adjacent_find(scored, {}, headingOf) == scored.end();
        if (const auto fold = fitsScores ? heading.fold() : std::nullopt) {
            return fold;
        }
    }
    return std::nullopt;
}

std::string PointedLine::patternFor(Marks marks) const {
    std::ranges::sort(marks, {}, [](const Capture& mark) { return mark.text.data(); });
    const std::string start = shape_.prefix.empty() ? "{^}" : "";
    std::string exact = cat(start, written(marks, "{#}", /*isWhole=*/true), "{$}");
    std::string anchored = cat(start, written(marks, "{#}", /*isWhole=*/false));
    const std::string plain = written(marks, "{}", /*isWhole=*/false);

    // A few lines that end in another way are still the same statement's.
    const std::size_t alike = countMatches(exact);
    const std::size_t startingAlike = countMatches(anchored);
    if (alike > 1 && startingAlike >= 2 * alike) {
        return exact;
    }
    if (countMatches(plain) != startingAlike || !takesMarks(plain, marks)) {
        return anchored;
    }
    // What a heading says after its name, such as a model's settings, may differ from one model to the next.
    const std::string last = marks.back().slot.text();
    const std::string brief(trim(plain.substr(0, plain.find("{}", plain.rfind(last) + last.size()))));
    const bool hasWordsAround =
        !plain.starts_with('{') && std::ranges::any_of(brief.substr(brief.rfind(last) + last.size()), isLetter);
    const bool isEnough = hasWordsAround && takesMarks(brief, marks);
    return isEnough && !isScore(marks.back().slot.role) ? brief : plain;
}

PointedLine::PointedLine(std::vector<LogicalLine> lines, std::string_view line, DecimalMark mark)
    : mark_(mark), lines_(std::move(lines)), masked_(line, mark), shape_(templateOf(masked_)) {}

std::string_view PointedLine::wholeNameAround(std::string_view word) const {
    static const RE2 enclosed(R"([<\["']([\pL][\pL\d _+.-]{0,40})[>\]"'])");
    re2::StringPiece rest = pieceOf(text());
    for (re2::StringPiece name; RE2::FindAndConsume(&rest, enclosed, &name);) {
        if (const std::string_view whole(name.data(), name.size()); overlap(whole, word)) {
            return trim(whole);
        }
    }
    return word;
}

const char* PointedLine::startOfMessage() const {
    const std::string_view rest = text().substr(masked_.original(shape_.prefix).size());
    const std::string_view word = rest.substr(0, rest.find(' '));
    const bool isHost = !shape_.prefix.empty() && word.size() > 2 && word.size() < rest.size() &&
                        isLetter(word.front()) && isDigit(word.back()) && std::ranges::all_of(word, isOfWord);
    return rest.data() + (isHost ? word.size() + 1 : 0);
}

std::vector<std::string_view> PointedLine::fieldsOf(std::string_view line) {
    static const RE2 field(R"(([^\s|,;]+))");
    std::vector<std::string_view> fields;
    re2::StringPiece rest = pieceOf(line);
    for (re2::StringPiece found; RE2::FindAndConsume(&rest, field, &found);) {
        fields.emplace_back(found.data(), found.size());
    }
    return fields;
}

std::string PointedLine::headerAbove(std::string_view value) const {
    constexpr std::ptrdiff_t mostRows = 100;
    const std::vector<std::string_view> fields = fieldsOf(text());
    const auto numbers = std::ranges::find_if_not(fields.rbegin(), fields.rend(), looksNumeric) - fields.rbegin();
    const auto place =
        std::ranges::find(fields.rbegin(), fields.rend(), value.data(), &std::string_view::data) - fields.rbegin();
    if (numbers < 2 || place >= numbers) {
        return "";
    }
    const auto own =
        std::ranges::lower_bound(lines_, text().data(), {}, [](const LogicalLine& any) { return any.text.data(); });
    for (const LogicalLine& line :
         std::ranges::subrange(lines_.begin(), own) | std::views::reverse | std::views::take(mostRows)) {
        const std::vector<std::string_view> names = fieldsOf(line.text);
        if (std::ssize(names) >= numbers && names.size() <= fields.size() &&
            std::ranges::none_of(names, looksNumeric)) {
            return std::string(names.rbegin()[place]);
        }
    }
    return "";
}

std::vector<std::size_t> PointedLine::masks() const {
    std::vector<std::size_t> places;
    for (std::size_t at = shape_.prefix.end; at < masked_.text().size(); ++at) {
        if (isMask(masked_.text()[at])) {
            places.push_back(at);
        }
    }
    return places;
}

bool PointedLine::countsUp(std::size_t mask) const {
    std::vector<std::int64_t> counts;
    for (const LogicalLine& line : lines_) {
        const MaskedLine other(line.text, mark_);
        if (other.text().substr(std::min(shape_.prefix.end, other.text().size())) ==
            masked_.text().substr(shape_.prefix.end)) {
            counts.push_back(labelNumber(other.original({mask, mask + 1})).value_or(-1));
        }
    }
    return countsFolds(counts);
}

std::size_t PointedLine::countMatches(const std::string& text) const {
    const Pattern pattern(text, mark_);
    return static_cast<std::size_t>(
        std::ranges::count_if(lines_, [&](const LogicalLine& line) { return pattern.match(line.text).has_value(); }));
}

bool PointedLine::takesMarks(const std::string& pattern, const Marks& marks) const {
    const auto rangeOf = [&](const Capture& mark) { return std::pair(mark.text.data(), mark.text.size()); };
    return std::ranges::equal(Pattern(pattern, mark_).match(text()).value_or(Marks()), marks, {}, rangeOf, rangeOf);
}

std::string PointedLine::written(const Marks& marks, std::string_view anyNumber, bool isWhole) const {
    std::vector<std::pair<std::string_view, std::string>> slots;
    Marks taken = marks;
    for (const Capture& mark : marks) {
        slots.emplace_back(mark.text, mark.slot.text());
    }
    const auto addOpenSlot = [&](TextSpan span, std::string_view slot) {
        if (const std::string_view part = masked_.original(span); !isMarked(taken, part)) {
            slots.emplace_back(part, slot);
            taken.push_back({.text = part});
        }
    };
    for (const ValueSlot& value : shape_.values) {
        if (value.kind == ValueSlot::Kind::Text || value.kind == ValueSlot::Kind::List) {
            addOpenSlot(value.value, "{}");
        }
    }
    for (const std::size_t at : masks()) {
        addOpenSlot({at, at + 1}, anyNumber);
    }
    std::ranges::sort(slots, {}, [](const auto& slot) { return slot.first.data(); });

    const auto literal = [](const char* begin, const char* end) {
        std::string text = replaceAll(replaceAll({begin, end}, "{", "{{"), "}", "}}");
        text.erase(std::ranges::unique(text, [](char a, char b) { return isSpace(a) && isSpace(b); }).begin(),
                   text.end());
        return replaceAll(text, "\t", " ");
    };
    const char* at = marks.front().text.data() > startOfMessage() && slots.front().first.data() >= startOfMessage()
                         ? startOfMessage()
                         : std::min(text().data() + masked_.original(shape_.prefix).size(), marks.front().text.data());
    std::string pattern;
    for (const auto& [part, slot] : slots) {
        if (!isWhole && part.data() > marks.back().text.data() && isScore(marks.back().slot.role) &&
            !marks.back().slot.isList) {
            return cat(trim(pattern), isSpace(*at) ? " {}" : "");
        }
        pattern += literal(at, part.data()) + slot;
        at = part.data() + part.size();
    }
    const bool endsAtScore = !isWhole && isScore(marks.back().slot.role) && !marks.back().slot.isList;
    return std::string(trim(endsAtScore ? pattern : pattern + literal(at, text().data() + text().size())));
}

} // namespace ncv::inline import
