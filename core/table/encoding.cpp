#include "core/table/encoding.h"

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/base/unicode.h"

#include <iconv.h>

#include <algorithm>
#include <memory>
#include <utility>

namespace ncv::inline table {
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

/// By a byte order mark, or by the zero byte that each ASCII character has in UTF-16.
std::optional<std::string> wideEncodingOf(std::string_view bytes) {
    using namespace std::string_view_literals;
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
        return bytes[0] == 0 ? "UTF-32BE" : "UTF-32LE";
    }
    const auto hasZerosFrom = [&](std::size_t first) {
        return bytes.size() >= 4 && bytes[first] == 0 && bytes[first + 2] == 0 && bytes[1 - first] != 0 &&
               bytes[3 - first] != 0;
    };
    if (bytes.starts_with("\xFF\xFE") || hasZerosFrom(1)) {
        return "UTF-16LE";
    }
    return bytes.starts_with("\xFE\xFF") || hasZerosFrom(0) ? std::optional("UTF-16BE") : std::nullopt;
}

/// Decodes as Windows-1252, or as Latin-1 if the text has one of the five bytes that Windows-1252 leaves undefined.
DecodedText fromEightBit(std::string_view bytes) {
    if (Conversion converted = convert(bytes, windows1252); converted.isWhole) {
        return {std::move(converted.text), windows1252};
    }
    return {convert(bytes, "ISO-8859-1").text, "ISO-8859-1"};
}

[[noreturn]] void refuseBinary() {
    throw Refusal("not_text", "This is neither text nor an .xlsx workbook.", {"Save the table as CSV or .xlsx."});
}

/// A pickle runs code when it is loaded, so none is ever opened.
void refuseIfSavedByPython(std::string_view bytes) {
    const bool isPickle = bytes.size() > 2 && bytes[0] == '\x80' && bytes[1] >= 2 && bytes[1] <= '\x05';
    if (isPickle || bytes.starts_with("\x93NUMPY")) {
        throw Refusal("not_text", isPickle ? "This is a Python pickle." : "This is a NumPy .npy file.",
                      {isPickle ? "Load it in Python, and save the table with to_csv() or json.dump()."
                                : "Load it in Python, and save the numbers with numpy.savetxt()."});
    }
}

DecodedText decodeDetected(std::string bytes) {
    refuseIfSavedByPython(bytes);
    if (const std::optional<std::string> wide = wideEncodingOf(bytes)) {
        Conversion converted = convert(bytes, *wide);
        if (!converted.isWhole) {
            refuseBinary();
        }
        return {std::move(converted.text), *wide};
    }
    if (isUtf8(bytes)) {
        return {std::move(bytes), utf8};
    }
    return fromEightBit(std::string_view(bytes).substr(bytes.starts_with(byteOrderMark) ? byteOrderMark.size() : 0));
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

/// Turns \r\n, \r\r\n and a lone \r into \n.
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

} // namespace ncv::inline table
