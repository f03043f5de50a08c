#pragma once

#include "core/import/names/vocabulary.h"
#include "core/import/readers/logs/log_lines.h"
#include "core/table/findings.h"

#include <cstddef>
#include <map>
#include <set>
#include <span>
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

/// Asks about the trainings with fewer epochs than the longest, unless early stopping explains them. Returns those
/// that count as failed.
std::set<std::size_t> doubtShortTrainings(std::string_view text, const LogLines& log,
                                          std::span<const Mention> lastScores, Findings& findings);

/// Which model each line of a log is about.
struct ModelNames {
    std::map<std::size_t, std::string> fromLine;
    bool areLabelled = false; ///< Each name is surely a model's, whether or not scores follow it.
    bool isGuess = false;     ///< Nothing marks the headings as names.

    std::string at(std::size_t line) const;
};

/// Headings name models if that is what tells apart scores of the same fold. Those that are labelled or marked are
/// tried first, and one that stands above several models' scores, or above a single fold, is passed over.
ModelNames modelNamesIn(std::span<const LogHeading> headings, std::span<const Mention> values);

} // namespace ncv::inline import
