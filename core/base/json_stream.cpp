#include "core/base/json_stream.h"

#include "core/base/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace ncv {

void JsonStream::startLine() {
    text_ += '\n';
    text_.append(2 * open_.size(), ' ');
}

void JsonStream::write(std::string_view token) {
    if (!std::exchange(followsKey_, false) && !open_.empty()) {
        text_ += std::exchange(open_.back().isEmpty, false) ? "" : ",";
        if (open_.back().layout == Layout::Indented) {
            startLine();
        }
    }
    text_ += token;
}

void JsonStream::open(std::string_view bracket, Layout layout) {
    write(bracket);
    open_.push_back({!open_.empty() && open_.back().layout == Layout::OneLine ? Layout::OneLine : layout});
}

void JsonStream::close(char bracket) {
    const Container closed = open_.back();
    open_.pop_back();
    if (closed.layout == Layout::Indented && !closed.isEmpty) {
        startLine();
    }
    text_ += bracket;
}

JsonStream& JsonStream::key(std::string_view name) {
    value(name);
    text_ += open_.back().layout == Layout::Indented ? ": " : ":";
    followsKey_ = true;
    return *this;
}

void JsonStream::value(std::string_view text) {
    // Most texts need no escape, and the library would copy each twice.
    if (std::ranges::all_of(text, [](char c) { return isAscii(c) && c >= ' ' && c != '"' && c != '\\'; })) {
        write("\"");
        text_.append(text).push_back('"');
    } else {
        write(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    }
}

void JsonStream::value(double number) {
    // The library would write a size of 200 as 200.0, which a script then takes for a float.
    write(std::isfinite(number) ? exactText(number) : "null");
}

std::string JsonStream::take() {
    return std::move(text_ += '\n');
}

} // namespace ncv
