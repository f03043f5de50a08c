#include "core/table/workbook/rich_text.h"

#include "core/base/unicode.h"

#include <charconv>
#include <cstdint>
#include <utility>

namespace ncv::inline table {
namespace {

constexpr std::size_t escapeLength = std::string_view("_x0020_").size();

/// The UTF-16 unit of the escape that the text starts with.
std::optional<char32_t> escapedUnit(std::string_view text) {
    constexpr int hexadecimal = 16;
    if (text.size() < escapeLength || !text.starts_with("_x") || text[escapeLength - 1] != '_') {
        return std::nullopt;
    }
    std::uint32_t unit = 0;
    const char* end = text.data() + escapeLength - 1;
    if (std::from_chars(text.data() + 2, end, unit, hexadecimal).ptr != end) {
        return std::nullopt;
    }
    return unit;
}

} // namespace

std::string unescapedCellText(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        std::optional<char32_t> code = escapedUnit(text);
        if (!code) {
            plain += text.front();
            text.remove_prefix(1);
            continue;
        }
        text.remove_prefix(escapeLength);
        if (const auto paired = fromSurrogates(*code, escapedUnit(text).value_or(0))) {
            code = paired;
            text.remove_prefix(escapeLength);
        }
        if (*code >= ' ' || *code == '\n' || *code == '\t') {
            appendCharacter(plain, *code);
        }
    }
    return plain;
}

TextStyle styleOfFontProperty(std::string_view name, std::string_view value) {
    if (name == "strike" && value != "0" && value != "false") {
        return TextStyle::Struck;
    }
    if (name == "vertAlign" && value == "superscript") {
        return TextStyle::Raised;
    }
    if (name == "vertAlign" && value == "subscript") {
        return TextStyle::Lowered;
    }
    return TextStyle::Plain;
}

void RichTextReader::start(std::string_view name, const XmlAttributes& attributes) {
    if (name == "t") {
        isInText_ = !isInPhoneticRun_;
    } else if (name == "rPh") {
        isInPhoneticRun_ = true;
    } else if (name == "rPr") {
        run_.style = TextStyle::Plain;
    } else if (run_.style) {
        run_.style = std::max(*run_.style, styleOfFontProperty(name, attributes.text("val")));
    }
}

void RichTextReader::end(std::string_view name) {
    if (name == "rPh") {
        isInPhoneticRun_ = false;
    } else if (name == "t" && isInText_) {
        isInText_ = false;
        const TextRun run = std::exchange(run_, {});
        if (!run.text.empty()) {
            runs_.push_back({unescapedCellText(run.text), run.style});
        }
    }
}

void RichTextReader::text(std::string_view text) {
    if (isInText_) {
        run_.text += text;
    }
}

RichText RichTextReader::take() {
    run_ = {};
    return std::exchange(runs_, {});
}

} // namespace ncv::inline table
