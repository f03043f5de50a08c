#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ncv::inline table {

struct DecodedText {
    std::string text;     ///< UTF-8, with \n line ends.
    std::string encoding; ///< What the bytes were in: "UTF-8", "Windows-1252", "UTF-16LE".
};

/// Decodes a file, by the stated encoding, or else as UTF-16, UTF-8 or Windows-1252. Refuses binary data, and bytes
/// that are not valid in a stated encoding.
DecodedText decodeText(std::string bytes, const std::optional<std::string>& statedEncoding = {});

/// For arguments and file names, which may be in any encoding. Never refuses.
std::string asUtf8(std::string_view bytes);

/// Whether iconv knows the name.
bool isKnownEncoding(const std::string& name);

} // namespace ncv::inline table
