#include "core/table/encoding.h"

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/base/unicode.h"

#include <iconv.h>
#include <magic.h>

#include <algorithm>
#include <memory>
#include <utility>

namespace ncv {
namespace {

constexpr const char* utf8 = "UTF-8";
constexpr const char* windows1252 = "Windows-1252";
constexpr std::string_view byteOrderMark = "\uFEFF";

using Converter = std::unique_ptr<void, int (*)(iconv_t)>;

/// Null for an unknown encoding.
Converter converterFrom(const std::string& encoding) {
    iconv_t handle = iconv_open(utf8, encoding.c_str());
    return {reinterpret_cast<std::intptr_t>(handle) == -1 ? nullptr : handle, iconv_close};
}

struct Conversion {
    std::string text; ///< Up to the first byte that is not valid.
    bool isWhole = false;
};

Conversion convert(std::string_view bytes, const std::string& encoding) {
    constexpr std::size_t mostGrowth = 3; // One byte of "€" becomes three.
    const Converter converter = converterFrom(encoding);
    if (!converter) {
        return {};
    }
    std::string text(bytes.size() * mostGrowth, '\0');
    char* in = const_cast<char*>(bytes.data()); // iconv only reads through it.
    char* out = text.data();
    std::size_t inLeft = bytes.size();
    std::size_t outLeft = text.size();
    iconv(converter.get(), &in, &inLeft, &out, &outLeft);
    text.resize(text.size() - outLeft);
    // iconv lets through sequences above U+10FFFF.
    const bool isWhole = inLeft == 0 && isUtf8(text);
    return {std::move(text), isWhole};
}

/// libmagic's word for the bytes, such as "utf-8", "iso-8859-1" or "binary".
std::string magicName(std::string_view bytes) {
    // libmagic looks at this much. A sample that ended inside its only UTF-8 character would pass for Latin-1.
    constexpr std::size_t sampleSize = 65'536;
    if (bytes.size() > sampleSize) {
        bytes = bytes.substr(0, sampleSize);
        while (!bytes.empty() && !isAscii(bytes.back())) {
            bytes.remove_suffix(1);
        }
    }
    const std::unique_ptr<magic_set, void (*)(magic_t)> magic(
        magic_open(MAGIC_MIME_ENCODING | (MAGIC_NO_CHECK_BUILTIN & ~MAGIC_NO_CHECK_ENCODING) | MAGIC_NO_CHECK_SOFT),
        magic_close);
    // Encodings are built in, so the database of file types is not needed.
    const char* name = magic && magic_load(magic.get(), "/dev/null") == 0
                           ? magic_buffer(magic.get(), bytes.data(), bytes.size())
                           : nullptr;
    return name != nullptr ? name : "binary";
}

/// libmagic calls UTF-16 binary if it lacks a byte order mark or holds a control character. Such files have always
/// been read, by the mark or by the zero bytes that ASCII characters have.
std::optional<std::string> wideEncodingOf(std::string_view bytes) {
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
    return std::nullopt;
}

std::string detectedEncoding(std::string_view bytes) {
    const std::string name = magicName(bytes);
    if (name == "iso-8859-1" || name == "unknown-8bit") {
        return windows1252;
    }
    if (name.starts_with("utf-16") || name.starts_with("utf-32")) {
        return cat("UTF-", name.substr(4, 2), name.ends_with("le") ? "LE" : "BE");
    }
    return name == "binary" ? wideEncodingOf(bytes).value_or(utf8) : utf8;
}

/// libmagic takes eight times the memory of what it looks at, so it sees only the start of a file. Where that is
/// plain ASCII and the rest is not UTF-8, the file has always been read as Windows-1252. So has one with a stray
/// control character; and Latin-1 has stood in for the five bytes that Windows-1252 leaves undefined.
DecodedText fromEightBit(std::string_view bytes) {
    if (Conversion converted = convert(bytes, windows1252); converted.isWhole) {
        return {std::move(converted.text), windows1252};
    }
    return {convert(bytes, "ISO-8859-1").text, "ISO-8859-1"};
}

[[noreturn]] void refuseBinary() {
    throw Refusal("not_text", "This is neither text nor an .xlsx workbook.", {"Save the table as CSV or .xlsx."});
}

DecodedText decodeDetected(std::string bytes) {
    const std::string encoding = detectedEncoding(bytes);
    if (encoding == utf8 && isUtf8(bytes)) {
        return {std::move(bytes), encoding};
    }
    if (encoding == utf8 || encoding == windows1252) {
        return fromEightBit(
            std::string_view(bytes).substr(bytes.starts_with(byteOrderMark) ? byteOrderMark.size() : 0));
    }
    Conversion converted = convert(bytes, encoding);
    if (!converted.isWhole) {
        refuseBinary();
    }
    return {std::move(converted.text), encoding};
}

DecodedText decodeStated(std::string_view bytes, const std::string& encoding) {
    Conversion converted = convert(bytes, encoding);
    if (!converted.isWhole || contains(converted.text, '\0')) {
        const std::string_view valid = std::string_view(converted.text).substr(0, converted.text.find('\0'));
        throw Refusal("wrong_encoding", cat("The text is not valid ", encoding, "."),
                      {"Choose another encoding, or let it be detected."},
                      {.line = 1 + std::ranges::count(valid, '\n')});
    }
    return {std::move(converted.text), encoding};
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

} // namespace

DecodedText decodeText(std::string bytes, const std::optional<std::string>& statedEncoding) {
    DecodedText decoded = statedEncoding ? decodeStated(bytes, *statedEncoding) : decodeDetected(std::move(bytes));
    std::string& text = decoded.text;
    // Some programs end a file with a zero byte or with the DOS end-of-file mark.
    if (const std::size_t last = text.find_last_not_of(std::string_view("\0\x1A", 2)); last != std::string::npos) {
        text.resize(last + 1);
    }
    if (contains(text, '\0')) {
        refuseBinary();
    }
    while (text.starts_with(byteOrderMark)) {
        text.erase(0, byteOrderMark.size());
    }
    unifyLineEnds(text);
    return decoded;
}

std::string asUtf8(std::string_view bytes) {
    return isUtf8(bytes) ? std::string(bytes) : fromEightBit(bytes).text;
}

bool isKnownEncoding(const std::string& name) {
    return !name.empty() && converterFrom(name) != nullptr;
}

} // namespace ncv
