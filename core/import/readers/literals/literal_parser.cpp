#include "core/import/readers/literals/literal_parser.h"

#include "core/base/cancellation.h"
#include "core/base/codes.h"
#include "core/base/limits.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/base/unicode.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace ncv {
namespace {

using Kind = Literal::Kind;

char32_t hexAt(std::string_view text, std::size_t at, std::size_t digits) {
    const std::string_view hex = text.substr(std::min(at, text.size()), digits);
    std::uint32_t code = 0xFFFD;
    std::from_chars(hex.data(), hex.data() + hex.size(), code, 16);
    return code;
}

std::string unescaped(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '\\' || at + 1 == text.size()) {
            plain += text[at];
        } else if (const char kind = text[++at];
                   (kind == 'u' || kind == 'x') && std::ranges::all_of(text.substr(at, 5), isAscii)) {
            char32_t code = hexAt(text, at + 1, kind == 'u' ? 4 : 2);
            at += kind == 'u' ? 4 : 2;
            const std::string_view next = text.substr(std::min(at + 1, text.size()), 6);
            if (code >= 0xD800 && code < 0xDC00 && next.starts_with("\\u") && std::ranges::all_of(next, isAscii)) {
                code = 0x10000 + ((code - 0xD800) << 10U) + (hexAt(next, 2, 4) & 0x3FFU);
                at += 6;
            }
            appendCharacter(plain, code);
        } else {
            plain += contains("nrt", kind) ? ' ' : kind;
        }
    }
    return plain;
}

/// OrderedDict([('a', 1), ('b', 2)]).
Literal objectOfPairs(Literal list) {
    for (Literal& pair : list.items) {
        if (pair.kind == Kind::List && pair.items.size() == 2) {
            Literal member = std::move(pair.items[1]);
            member.key = pair.items[0].source;
            pair = std::move(member);
        }
    }
    list.kind = Kind::Object;
    return list;
}

} // namespace

std::string literalText(std::string_view source) {
    if (source.size() > 1 && contains("'\"", source.front()) && source.back() == source.front()) {
        return unescaped(source.substr(1, source.size() - 2));
    }
    if (!contains(source, '\n')) {
        return std::string(source);
    }
    std::string line;
    for (const std::string_view part : split(source, '\n')) {
        line += cat(line.ends_with(',') ? " " : "", trim(part));
    }
    return line;
}

void LiteralParser::advance(std::size_t count) {
    line_ += static_cast<std::uint32_t>(std::ranges::count(rest_.substr(0, count), '\n'));
    rest_.remove_prefix(std::min(count, rest_.size()));
}

void LiteralParser::skipSpace() {
    std::size_t count = 0;
    while (count < rest_.size() && isSpace(rest_[count])) {
        ++count;
    }
    advance(count);
}

bool LiteralParser::skipToNext() {
    advance(rest_.find_first_not_of(" \t\n,;"));
    return !rest_.empty();
}

bool LiteralParser::skipString() {
    for (std::size_t at = 1; at < rest_.size() && rest_[at] != '\n'; at += rest_[at] == '\\' ? 2 : 1) {
        if (rest_[at] == rest_.front()) {
            advance(at + 1);
            return true;
        }
    }
    return false;
}

void LiteralParser::skipWord() {
    std::size_t count = 0;
    while (count < rest_.size() &&
           (isDigit(rest_[count]) || (!isSpace(rest_[count]) && !contains(",:=()[]{}'\"", rest_[count])))) {
        ++count;
    }
    rest_.remove_prefix(count);
}

bool LiteralParser::readItems(Literal& container, char close, int depth) {
    if (depth >= limits::nesting) {
        throw Refusal(codes::pastLimit,
                      cat("The text is nested more than ", limits::nesting, " deep, which is the limit."),
                      {"Save the scores as a flat table."}, {.line = line_});
    }
    for (advance(1); skipToNext();) {
        if (rest_.front() == close) {
            advance(1);
            return true;
        }
        std::optional<Literal> item = value(depth + 1);
        skipSpace();
        if (item && !rest_.empty() && (rest_.front() == ':' || rest_.front() == '=')) {
            const std::string_view key = item->source;
            advance(1);
            item = value(depth + 1);
            if (item) {
                item->key = key;
            }
        }
        if (!item) {
            return false;
        }
        container.items.push_back(std::move(*item));
    }
    return false;
}

std::optional<Literal> LiteralParser::call(Literal name, int depth) {
    const std::string_view function = name.source.substr(name.source.rfind('.') + 1);
    Literal arguments{.kind = Kind::List, .line = name.line};
    if (!readItems(arguments, ')', depth)) {
        return std::nullopt;
    }
    arguments.source = {name.source.data(), rest_.data()};
    std::vector<Literal>& items = arguments.items;
    if (isOneOf(function, "c|list|dict") && !items.empty()) {
        arguments.kind = items.front().key.empty() ? Kind::List : Kind::Object;
        return arguments;
    }
    const bool wrapsOne = function.starts_with("float") || function.starts_with("int") ||
                          isOneOf(function, "array|asarray|masked_array|tensor|Series|str_|Decimal");
    if (!items.empty() && (wrapsOne || isOneOf(function, "defaultdict|OrderedDict"))) {
        Literal content = std::move(wrapsOne ? items.front() : items.back());
        content.key = {};
        return function == "OrderedDict" && content.kind == Kind::List ? objectOfPairs(std::move(content))
                                                                       : std::move(content);
    }
    name.source = arguments.source; // Such as SVC(C=1): only text to us.
    return name;
}

std::optional<Literal> LiteralParser::value(int depth) {
    if (++values_ % 4096 == 0) {
        refuseIfCancelled();
    }
    skipSpace();
    if (rest_.empty()) {
        return std::nullopt;
    }
    Literal result{.line = line_};
    const char* begin = rest_.data();
    const char first = rest_.front();
    bool whole = true;
    if (const std::size_t bracket = std::string_view("[({").find(first); bracket != std::string_view::npos) {
        result.kind = first == '{' ? Kind::Object : Kind::List;
        whole = readItems(result, "])}"[bracket], depth);
    } else if (first == '"' || first == '\'') {
        whole = skipString();
    } else if (const std::size_t end = first == '<' ? rest_.substr(0, 500).find('>') : 0;
               end != 0 && end != std::string_view::npos) {
        advance(end + 1);
    } else {
        skipWord();
    }
    result.source = {begin, rest_.data()};
    if (!whole || result.source.empty()) {
        return std::nullopt;
    }
    return isLetter(first) && rest_.starts_with('(') ? call(std::move(result), depth) : std::move(result);
}

} // namespace ncv
