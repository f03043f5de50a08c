#pragma once

#include "core/base/diagnostic.h"
#include "core/base/result.h"

#include <cstddef>
#include <filesystem>
#include <istream>
#include <string>
#include <string_view>

namespace ncv::inline table {

/// The bytes of a file, of the clipboard or of standard input.
struct Source {
    std::string name; ///< For messages: the path as it was given, or "clipboard".
    std::string bytes;
};

/// Refuses, before reading it, a file of more than `limit` bytes.
Result<Source> loadFile(const std::filesystem::path& path, std::size_t limit);
Result<Source> loadStream(std::istream& stream, std::string name, std::size_t limit);
/// "The input is larger than 256 MiB", for the subject "The input".
Diagnostic tooLarge(std::string_view subject, std::size_t limit);

} // namespace ncv::inline table
