#pragma once

#include "core/study/study.h"

#include <string_view>

// Numbers as people and programs write them. Nothing here consults the locale.
namespace ncv {

enum class DecimalMark { Point, Comma };

/// Reads "−1,234.5", "1e-3" or "85.1%" with the given decimal mark. Infinities are read; NaN is not a number.
std::optional<double> parseNumber(std::string_view text, DecimalMark mark);
/// A number under at least one decimal mark.
bool looksNumeric(std::string_view text);
/// Empty, a spelling of NA, or a spreadsheet error such as #DIV/0!.
bool isMissing(std::string_view text);

/// What one number tells of the decimal mark around it: "0,85" says comma, "1,234" could be either.
enum class MarkEvidence { None, Point, Comma, Either };
MarkEvidence markEvidence(std::string_view text);

Cell scoreCell(std::string_view text, DecimalMark mark);
Cell sizeCell(std::string_view text, DecimalMark mark);
/// For typing, where either mark is welcome. `habit` settles "1,234" only for those who write decimal commas;
/// for others it stays invalid, since a wrong guess would be off by a factor of 1000.
Cell typedScoreCell(std::string_view text, DecimalMark habit);
Cell typedSizeCell(std::string_view text, DecimalMark habit);

std::string whyNotScore(std::string_view text);
std::string whyNotSize(std::string_view text);

} // namespace ncv
