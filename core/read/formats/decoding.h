#pragma once

#include <string>
#include <string_view>

namespace ncv {

/// UTF-8 with \n line ends, from UTF-8, UTF-16 or Windows-1252 with any line ends. Refuses binary data.
std::string decodeText(std::string bytes);
/// For arguments and file names, which may be in any encoding. Never refuses.
std::string asUtf8(std::string_view bytes);
/// Removes terminal colours, code fences and the "#>" before R's output. Line numbers stay as they were.
std::string withoutDecoration(std::string text);

} // namespace ncv
