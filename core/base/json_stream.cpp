#include "core/base/json_stream.h"

#include "core/base/text.h"

#include <cmath>
#include <utility>

namespace ncv {

void JsonStream::open(char bracket, Layout layout) {
    startItem();
    text_ += bracket;
    levels_.push_back({!levels_.empty() && levels_.back().layout == Layout::OneLine ? Layout::OneLine : layout});
}

void JsonStream::close(char bracket) {
    const Level level = levels_.back();
    levels_.pop_back();
    if (level.layout == Layout::Indented && !level.empty) {
        text_.append("\n").append(2 * levels_.size(), ' ');
    }
    text_ += bracket;
}

void JsonStream::startItem() {
    if (std::exchange(afterKey_, false) || levels_.empty()) {
        return;
    }
    Level& level = levels_.back();
    if (level.layout == Layout::Indented) {
        text_.append(level.empty ? "\n" : ",\n").append(2 * levels_.size(), ' ');
    } else if (!level.empty) {
        text_ += ", ";
    }
    level.empty = false;
}

void JsonStream::literal(std::string_view text) {
    startItem();
    text_ += text;
}

JsonStream& JsonStream::key(std::string_view name) {
    value(name);
    text_ += ": ";
    afterKey_ = true;
    return *this;
}

void JsonStream::value(std::string_view text) {
    constexpr std::string_view hex = "0123456789abcdef";
    literal("\"");
    for (const char c : text) {
        if (c == '"' || c == '\\') {
            text_.append(1, '\\').append(1, c);
        } else if (isAscii(c) && c < ' ') {
            text_ += c == '\n' ? "\\n" : cat("\\u00", hex[c / 16], hex[c % 16]);
        } else {
            text_ += c;
        }
    }
    text_ += '"';
}

void JsonStream::value(double number) {
    literal(std::isfinite(number) ? exactText(number) : "null");
}

void JsonStream::value(std::nullopt_t /*absent*/) {
    literal("null");
}

} // namespace ncv
