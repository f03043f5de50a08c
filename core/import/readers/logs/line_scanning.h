#pragma once

#include "core/import/names/vocabulary.h"

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

// Measures the pieces of a log's line: numbers, units, intervals and names. Nothing here keeps any state.
namespace ncv {

/// Without the rules and bullets around it, as in "=== SVM ===".
std::string_view withoutOrnament(std::string_view text);

/// Without the last word of "loss of" or "accuracy is".
std::string withoutLink(std::string label);

/// How many bytes at the start of `text` are among `characters`.
std::size_t leadingRun(std::string_view text, std::string_view characters);

/// The length of the first of `prefixes` that `text` starts with, or 0.
std::size_t matchedPrefixLength(std::string_view text, std::initializer_list<std::string_view> prefixes);

bool hasDigitAt(std::string_view text, std::size_t at);

/// How much of the start of `text` could be a number, with its sign, exponent and "%".
std::size_t numberLength(std::string_view text);

bool mayStartSpread(std::string_view text);

bool isTimeUnit(std::string_view word);

/// Whether digits with this suffix are still a number, unlike those of "3rd" or "5x2".
bool mayFollowNumber(std::string_view suffix);

/// The length of the "±", "+-" or "+/-" that `text` starts with, or 0.
std::size_t plusMinusLength(std::string_view text);

/// The length of the "(95% CI 0.7-0.9)" or "range: [0.1, 0.9]" that `text` starts with, or 0.
std::size_t rangeLength(std::string_view text);

/// The length of the name that `text` starts with. It ends before the next label, a wide gap or the word "fold".
std::size_t leadingNameLength(std::string_view text);

/// The length of the value at the start of `text`, which is neither a number nor in brackets. `separator` is the "=" or
/// ":" before it. Absent if the text is no value for a label of this topic.
std::optional<std::size_t> textValueLength(std::string_view text, Topic topic, char separator);

} // namespace ncv
