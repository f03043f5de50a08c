#pragma once

#include "core/base/diagnostic.h"

#include <array>
#include <optional>
#include <string_view>
#include <vector>

// Numbers as people and programs write them. Nothing here consults the locale.
namespace ncv {

enum class DecimalMark { Point, Comma };

constexpr auto keywordsOf(DecimalMark /*any*/) {
    return std::to_array<std::string_view>({"point", "comma"});
}

/// Reads "−1,234.5", "1e-3" or "85.1%" with the given decimal mark. Infinities are read; NaN is not a number.
std::optional<double> parseNumber(std::string_view text, DecimalMark mark);
/// A number under at least one decimal mark.
bool looksNumeric(std::string_view text);
/// Empty, a spelling of NA, or a spreadsheet error such as #DIV/0!.
bool isMissing(std::string_view text);

/// What one number tells of the decimal mark around it: "0,85" says comma, "1,234" could be either.
enum class MarkEvidence { None, Point, Comma, Either };
MarkEvidence markEvidence(std::string_view text);

/// The mark that the number itself shows, or `ifEither` for one such as "1,234".
DecimalMark decimalMarkOf(std::string_view text, DecimalMark ifEither);
/// The two answers to whether the comma of "1,234" is a decimal mark.
std::vector<Choice> decimalMarkChoices();

} // namespace ncv
