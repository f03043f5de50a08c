#include "core/import/pointing/pointing.h"

#include "core/base/text.h"
#include "core/import/pointing/pointed_line.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

namespace ncv::inline import {
namespace {

TextRange rangeIn(std::string_view text, std::string_view part) {
    return {static_cast<std::size_t>(part.data() - text.data()), part.size()};
}

/// Two scores of one line under one name would pass for two folds.
PatternSlot unlikeOthers(PatternSlot slot, const Marks& others) {
    const std::string stem = slot.metric.empty() ? "score" : slot.metric;
    const auto isTaken = [&](const Capture& other) { return other.slot.text() == slot.text(); };
    for (int number = 2; isScore(slot.role) && std::ranges::any_of(others, isTaken); ++number) {
        slot.metric = cat(stem, " ", number);
    }
    return slot;
}

} // namespace

PointedValue valueAt(std::string_view text, std::size_t offset, const std::vector<std::string>& patterns) {
    if (offset >= text.size() || text[offset] == '\n') {
        return {};
    }
    const PointedLine line(text, offset);
    Capture value = line.valueAround(text.substr(offset, 1));
    const Role likeliest = value.slot.role;
    bool isTaken = false;
    bool hasScore = false;
    for (const Pattern& pattern : compiled(patterns, text)) {
        const Marks captures = pattern.match(line.text()).value_or(Marks());
        isTaken = isTaken || (pattern.has(likeliest) && (likeliest == Role::Model || !captures.empty()));
        for (const Capture& capture : captures) {
            if (overlap(capture.text, text.substr(offset, 1))) {
                return {rangeIn(text, capture.text), capture.slot};
            }
            hasScore = hasScore || isScore(capture.slot.role);
        }
    }
    // A line has one fold, and a score has one model. A further word is most likely a stray click.
    if (isTaken && likeliest == Role::Fold) {
        value.slot.role = Role::Size;
    } else if (isTaken && likeliest == Role::Model && hasScore) {
        value.slot.role = Role::Ignore;
    }
    return {rangeIn(text, value.text), value.slot};
}

std::vector<std::string> withPointed(std::string_view text, const PointedValue& value,
                                     std::vector<std::string> patterns) {
    const PointedLine line(text, value.range.offset);
    const std::string_view part = text.substr(value.range.offset, value.range.length);
    Marks marks;
    std::size_t place = patterns.size();
    bool wasScore = false;
    for (const Pattern& pattern : compiled(patterns, text)) {
        if (const std::optional<Marks> captures = pattern.match(line.text())) {
            std::ranges::copy_if(*captures, std::back_inserter(marks), [&](const Capture& capture) {
                wasScore = wasScore || isScore(capture.slot.role);
                return !overlap(capture.text, part) && !isMarked(marks, capture.text);
            });
            const auto old = std::ranges::find(patterns, pattern.text());
            place = std::min<std::size_t>(place, old - patterns.begin());
            patterns.erase(old);
        }
    }

    // A fold that is pointed at in a heading takes the place of one that was guessed on a line of scores.
    for (std::string& pattern : patterns) {
        if (value.slot.role == Role::Fold && marks.empty() && contains(pattern, "{outer")) {
            pattern = replaceAll(pattern, "{fold}", "{#}");
        }
    }
    const bool isFirstOnLine = !wasScore && std::ranges::none_of(marks, [](const Capture& mark) {
        return isScore(mark.slot.role) || mark.slot.role == Role::Fold;
    });
    if (value.slot.role != Role::Ignore) {
        marks.push_back({unlikeOthers(value.slot, marks), part});
    }
    if (isFirstOnLine && isScore(value.slot.role) && !value.slot.isList) {
        const bool hasHeading = std::ranges::any_of(patterns, [](const std::string& pattern) {
            return contains(pattern, "{fold}") && !contains(pattern, "{outer");
        });
        if (const auto fold = hasHeading ? std::nullopt : line.fold(); fold && !isMarked(marks, *fold)) {
            marks.push_back({{Role::Fold}, *fold});
        }
    }
    if (marks.empty()) {
        return patterns;
    }
    const auto inserted =
        patterns.insert(patterns.begin() + static_cast<std::ptrdiff_t>(place), line.patternFor(std::move(marks)));

    const std::vector<Pattern> all = compiled(patterns, text);
    const bool lacksFold = std::ranges::none_of(all, [](const Pattern& pattern) { return pattern.has(Role::Fold); });
    if (isFirstOnLine && lacksFold && value.slot.role == Role::Outer && !value.slot.isList) {
        if (const auto fold = line.foldInHeading(all[inserted - patterns.begin()])) {
            return withPointed(text, {rangeIn(text, *fold), {Role::Fold}}, std::move(patterns));
        }
    }
    return patterns;
}

std::vector<PointedValue> pointedValues(std::string_view text, const std::vector<std::string>& patterns) {
    const std::vector<Pattern> all = compiled(patterns, text);
    std::vector<PointedValue> values;
    for (const LogicalLine& line : logicalLinesOf(text)) {
        for (const Pattern& pattern : all) {
            for (const Capture& capture : pattern.match(line.text).value_or(Marks())) {
                values.push_back({rangeIn(text, capture.text), capture.slot});
            }
        }
    }
    return values;
}

} // namespace ncv::inline import
