#pragma once

#include "core/import/names/vocabulary.h"
#include "core/import/readers/logs/log_lines.h"
#include "core/table/findings.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline import {

/// One value of a log, with its label and its fold.
struct Mention {
    const ValueLine* line = nullptr;
    const ValueSlot* slot = nullptr;
    std::string label;
    const ColumnName* meaning = nullptr;
    std::string_view text;
    std::size_t lineNumber = 0;
    std::string fold; ///< Empty if the log does not number its folds.
    std::vector<std::string_view> spreads;
    bool isNamedByOrder = false; ///< Another value on its line has the same label.

    bool isListed() const { return slot->kind == ValueSlot::Kind::List; }
    /// Whether it may be a fold's score on its held-out rows, which no fold has twice.
    bool mayBeOuter() const;
    Excerpt excerpt() const { return {std::string(text), originAt(lineNumber, 0)}; }
};

/// Refuses a list that has no end.
std::vector<Mention> mentionsOn(const ValueLine& line, DecimalMark mark, NameCache& meanings);

/// The values that come once in each fold. Of the others, `findings` gets those that their labels explain.
std::vector<Mention> valuesOfFolds(const LogLines& log, NameCache& meanings, Findings& findings);

/// Whether two prints may be of one number, though one has fewer digits or is a percentage.
bool areSameNumber(std::string_view a, std::string_view b);

} // namespace ncv::inline import
