#include "core/read/formats/decoding.h"

#include "core/base/result.h"
#include "core/base/text.h"

#include <iconv.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <optional>

namespace ncv {
namespace {

std::optional<std::string> converted(std::string_view bytes, const char* from) {
    iconv_t handle = iconv_open("UTF-8", from);
    if (reinterpret_cast<std::intptr_t>(handle) == -1) {
        return std::nullopt;
    }
    const std::unique_ptr<void, int (*)(iconv_t)> closer(handle, iconv_close);
    std::string text(bytes.size() * 3, '\0');
    char* in = const_cast<char*>(bytes.data()); // iconv only reads through it.
    char* out = text.data();
    std::size_t inLeft = bytes.size();
    std::size_t outLeft = text.size();
    if (iconv(handle, &in, &inLeft, &out, &outLeft) == static_cast<std::size_t>(-1)) {
        return std::nullopt;
    }
    text.resize(text.size() - outLeft);
    return text;
}

bool isUtf8(std::string_view bytes) {
    // Eight bytes at a time, since a data table may have hundreds of megabytes.
    std::uint64_t all = 0;
    std::size_t at = 0;
    for (std::uint64_t word = 0; at + sizeof word <= bytes.size(); at += sizeof word) {
        std::memcpy(&word, bytes.data() + at, sizeof word);
        all |= word;
    }
    const bool ascii = (all & 0x8080808080808080U) == 0 && std::ranges::all_of(bytes.substr(at), isAscii);
    // iconv lets through sequences above U+10FFFF.
    const auto beyondUnicode = [](char c) { return static_cast<unsigned char>(c) > 0xF4; };
    return ascii || (std::ranges::none_of(bytes, beyondUnicode) && converted(bytes, "UTF-8"));
}

/// By the byte order mark, or by the zero bytes that ASCII characters have in UTF-16.
const char* wideEncodingOf(std::string_view bytes) {
    using namespace std::string_view_literals;
    if (bytes.starts_with("\xFF\xFE\0\0"sv)) {
        return "UTF-32LE";
    }
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return bytes.front() == '\xFF' ? "UTF-16LE" : "UTF-16BE";
    }
    if (bytes.size() >= 4 && (bytes[0] == 0) == (bytes[2] == 0) && (bytes[1] == 0) == (bytes[3] == 0) &&
        (bytes[0] == 0) != (bytes[1] == 0)) {
        return bytes[0] == 0 ? "UTF-16BE" : "UTF-16LE";
    }
    return nullptr;
}

void unifyLineEnds(std::string& text) {
    if (!contains(text, '\r')) {
        return;
    }
    std::size_t kept = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '\r') {
            text[kept++] = text[at];
        } else if (text.compare(at, 2, "\r\n") != 0 && text.compare(at, 3, "\r\r\n") != 0) {
            text[kept++] = '\n';
        }
    }
    text.resize(kept);
}

std::string withoutColours(std::string_view text) {
    std::string plain;
    for (std::size_t at = text.find("\x1B["); at != std::string_view::npos; at = text.find("\x1B[")) {
        plain += text.substr(0, at);
        text.remove_prefix(std::min(text.find_first_not_of("0123456789;?", at + 2), text.size() - 1) + 1);
    }
    return plain.append(text);
}

/// The comment mark that stands before every line, or before every line of output among lines of code.
std::string_view outputPrefix(const std::vector<std::string_view>& lines) {
    for (const std::string_view prefix : {"#>", "##", "#"}) {
        const auto marked =
            std::ranges::count_if(lines, [&](std::string_view line) { return line.starts_with(prefix); });
        const auto filled = std::ranges::count_if(
            lines, [](std::string_view line) { return !trim(line).empty() && !line.starts_with("```"); });
        if (marked > 0 && (marked == filled || prefix == "#>")) {
            return prefix;
        }
    }
    return {};
}

} // namespace

std::string asUtf8(std::string_view bytes) {
    if (isUtf8(bytes)) {
        return std::string(bytes);
    }
    auto text = converted(bytes, "WINDOWS-1252");
    return text ? std::move(*text) : converted(bytes, "ISO-8859-1").value_or("");
}

std::string decodeText(std::string bytes) {
    if (const char* encoding = wideEncodingOf(bytes)) {
        bytes = converted(bytes, encoding).value_or(std::string(1, '\0'));
    } else if (!isUtf8(bytes)) {
        bytes = asUtf8(std::string_view(bytes).substr(bytes.starts_with("\uFEFF") ? 3 : 0));
    }
    // Some programs end a file with a zero byte or with the DOS end-of-file mark.
    const std::size_t last = bytes.find_last_not_of(std::string_view("\0\x1A", 2));
    if (last != std::string::npos) {
        bytes.resize(last + 1);
    }
    if (contains(bytes, '\0')) {
        throw Refusal("This is neither text nor an .xlsx workbook. Save the table as CSV or .xlsx.");
    }
    while (bytes.starts_with("\uFEFF")) {
        bytes.erase(0, 3);
    }
    unifyLineEnds(bytes);
    return bytes;
}

std::string withoutDecoration(std::string text) {
    if (contains(text, '\x1B')) {
        text = withoutColours(text);
    }
    if (!contains(text, "```") && !contains(text, "\n#") && !text.starts_with('#')) {
        return text;
    }
    const std::vector<std::string_view> lines = split(text, '\n');
    const std::string_view prefix = outputPrefix(lines);
    std::string plain;
    for (const std::string_view line : lines) {
        const bool isFence = trim(line).starts_with("```") && !contains(line, ',');
        if (!isFence && line.starts_with(prefix)) {
            plain += line.substr(prefix.size());
        }
        plain += '\n';
    }
    return plain;
}

} // namespace ncv
