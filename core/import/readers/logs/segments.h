#pragma once

#include "core/import/readers/logs/masked_line.h"

#include <string_view>
#include <vector>

// Cuts the words of a masked line where its writer set them apart.

namespace ncv::inline import {

/// Without spaces, quotation marks, bullets and rules at its ends.
TextSpan trimmed(std::string_view text, TextSpan span);

/// The parts between bars, commas, colons, brackets, dashes and wide gaps. Parentheses that close keep theirs whole.
std::vector<TextSpan> segmentsOf(std::string_view text, TextSpan span);

/// The last word of the span.
TextSpan lastWordOf(std::string_view text, TextSpan span);

/// Where the bracket or brace at `open` closes. The text's size if it does not.
std::size_t closingOf(std::string_view text, std::size_t open);

} // namespace ncv::inline import
