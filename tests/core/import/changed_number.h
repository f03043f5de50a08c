#pragma once

#include "core/base/omission.h"
#include "core/base/text.h"
#include "core/import/import_study.h"
#include "core/study/study.h"
#include "core/table/source.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv::test {

// The reader's promise that no number is dropped in silence, for the property tests and the fuzzers.

/// The position of a leading digit of each number in the text: the first after the point, or else the first. Digits
/// that end a word are part of a name, and those within a tag are not seen.
inline std::vector<std::size_t> digitsToChange(std::string_view text) {
    std::vector<std::size_t> positions;
    const bool hasTags = contains(text, "</");
    bool inTag = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        inTag = hasTags && (text[at] == '<' || (inTag && text[at] != '>'));
        // The same goes for the counts of columns and rows in LaTeX's commands.
        if (text[at] == '\\' && isOneOf(text.substr(at + 1, 5), "multi|cline|cmidr")) {
            at = std::min(text.find('}', at), text.size() - 1);
        }
        if (inTag || !isDigit(text[at])) {
            continue;
        }
        const std::size_t end = std::min(text.find_first_not_of("0123456789.", at), text.size());
        const std::size_t point = text.substr(0, end).find('.', at);
        const char before = at > 0 ? text[at - 1] : ' ';
        const bool isExponent = at > 1 && contains("+-", before) && contains("eE", text[at - 2]);
        if (!isLetter(before) && !contains("_[;", before) && !isExponent) {
            positions.push_back(
                point + 1 < end && point != std::string_view::npos && isDigit(text[point + 1]) ? point + 1 : at);
        } else if (before == '[' && point < end - 1) {
            positions.push_back(point + 1);
        }
        at = end - 1;
    }
    return positions;
}

/// Whether changing that digit changes the study or its reading, lies in lines that the reading says were left out,
/// or brings a question or a refusal. `before` is what the unchanged text gave.
inline bool isChangeNoticed(std::string text, std::size_t position, const Study& before) {
    text[position] = text[position] == '7' ? '6' : '7';
    const auto line = static_cast<std::size_t>(
        1 + std::count(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(position), '\n'));

    const auto after = importStudy(std::vector<Source>{{"input", std::move(text)}});
    if (!after || !after->questions.empty() || after->study != before) {
        return true;
    }
    return std::ranges::any_of(before.reading.leftOut,
                               [&](const Omission& omission) { return omission.lines && omission.lines->holds(line); });
}

} // namespace ncv::test
