#pragma once

#include <string>
#include <string_view>

namespace ncv::inline report {

/// Text that pdflatex prints literally in the T1 encoding, with no other package. A character that it has no way to
/// print, such as a Chinese one, stands as [U+4E2D], so that the document still compiles and shows where it was.
std::string latexText(std::string_view text);

/// Whether the result of latexText() has a letter that LaTeX's default encoding lacks, such as ą or þ.
bool needsT1Encoding(std::string_view latex);

} // namespace ncv::inline report
