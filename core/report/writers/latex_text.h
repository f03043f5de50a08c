#pragma once

#include <string>
#include <string_view>

namespace ncv {

/// Text that pdflatex prints literally, with no package. A character that it has no way to print, such as a
/// Chinese one, stands as [U+4E2D], so that the document still compiles and shows where it was.
std::string latexText(std::string_view text);

} // namespace ncv
