#include "core/import/readers/literals/literal_parser.h"

#include "core/base/cancellation.h"
#include "core/base/codes.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/import/common_diagnostics.h"
#include "core/import/names/vocabulary.h"
#include "core/import/readers/literals/trees.h"
#include "core/table/number_cells.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace ncv::inline import {
namespace {

using Kind = Literal::Kind;

constexpr std::size_t unicodeEscapeDigits = 4; // After "\u".
constexpr std::size_t byteEscapeDigits = 2;    // After "\x".

/// The replacement character if there is no hexadecimal number at that place.
char32_t hexAt(std::string_view text, std::size_t at, std::size_t digits) {
    constexpr std::uint32_t replacementCharacter = 0xFFFD;
    const std::string_view hex = text.substr(std::min(at, text.size()), digits);
    std::uint32_t code = replacementCharacter;
    std::from_chars(hex.data(), hex.data() + hex.size(), code, 16);
    return code;
}

/// Reads the escape whose "u" or "x" is at `at`, and leaves `at` on its last digit.
char32_t readHexEscape(std::string_view text, std::size_t& at) {
    const std::size_t digits = text[at] == 'u' ? unicodeEscapeDigits : byteEscapeDigits;
    const char32_t code = hexAt(text, at + 1, digits);
    at += digits;

    // JSON writes a character beyond U+FFFF as two escapes.
    const std::string_view next = text.substr(std::min(at + 1, text.size()), 2 + unicodeEscapeDigits);
    const bool isEscape = next.starts_with("\\u") && std::ranges::all_of(next, isAscii);
    const std::optional<char32_t> paired =
        isEscape ? fromSurrogates(code, hexAt(next, 2, unicodeEscapeDigits)) : std::nullopt;
    at += paired ? next.size() : 0;
    return paired.value_or(code);
}

/// `text` is what follows a backslash. It must be ASCII, or skipping the digits could split a character.
bool startsHexEscape(std::string_view text) {
    const bool hasHexLetter = text.front() == 'u' || text.front() == 'x';
    return hasHexLetter && std::ranges::all_of(text.substr(0, 1 + unicodeEscapeDigits), isAscii);
}

/// Resolves backslash escapes. Line breaks and tabs become spaces.
std::string unescaped(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '\\' || at + 1 == text.size()) {
            plain += text[at];
            continue;
        }

        ++at;
        if (startsHexEscape(text.substr(at))) {
            appendCharacter(plain, readHexEscape(text, at));
        } else if (contains("nrt", text[at])) {
            plain += ' ';
        } else {
            plain += text[at];
        }
    }
    return plain;
}

bool isWordCharacter(char c) {
    // Digits are tested first only because they are the commonest.
    return isDigit(c) || (!isSpace(c) && !contains(",:=()[]{}'\"", c));
}

/// Whether a call such as float64(1) or array([1, 2]) stands for its first argument.
bool onlyConvertsType(std::string_view function) {
    return function.starts_with("float") || function.starts_with("int") ||
           isOneOf(function, "array|asarray|masked_array|tensor|Series|str_|Decimal|dict_values");
}

Literal withoutKey(Literal argument) {
    argument.key = {};
    return argument;
}

} // namespace

bool Literal::isFraction() const {
    return isScalar() && contains(source, '.') && looksNumeric(literalText(source));
}

std::string literalText(std::string_view source) {
    const bool isString = source.size() > 1 && contains("'\"", source.front()) && source.back() == source.front();
    if (isString) {
        return unescaped(source.substr(1, source.size() - 2));
    }
    if (!contains(source, '\n')) {
        return std::string(source);
    }

    std::string line;
    for (const std::string_view part : split(source, '\n')) {
        if (line.ends_with(',')) {
            line += ' ';
        }
        line += trim(part);
    }
    return line;
}

void LiteralParser::advance(std::size_t count) {
    line_ += static_cast<std::uint32_t>(std::ranges::count(rest_.substr(0, count), '\n'));
    rest_.remove_prefix(std::min(count, rest_.size()));
}

void LiteralParser::skipSpace() {
    advance(std::ranges::find_if_not(rest_, isSpace) - rest_.begin());
}

bool LiteralParser::skipToNext() {
    advance(rest_.find_first_not_of(" \t\n,;"));
    return !rest_.empty();
}

bool LiteralParser::skipString() {
    const char quote = rest_.front();
    for (std::size_t at = 1; at < rest_.size() && rest_[at] != '\n'; ++at) {
        if (rest_[at] == quote) {
            advance(at + 1);
            return true;
        }
        if (rest_[at] == '\\') {
            ++at;
        }
    }
    return false;
}

bool LiteralParser::skipAngleBrackets() {
    constexpr std::size_t longestDescription = 500; // So that a stray "<" does not swallow the text.
    const std::size_t length = rest_.starts_with('<') ? rest_.substr(0, longestDescription).find('>') + 1 : 0;
    advance(length);
    return length > 0;
}

void LiteralParser::skipWord() {
    rest_.remove_prefix(std::ranges::find_if_not(rest_, isWordCharacter) - rest_.begin());
}

bool LiteralParser::readItems(Literal& container, char close, int depth) {
    if (depth >= limits::nesting) {
        throw Refusal(codes::pastLimit,
                      cat("The text is nested more than ", limits::nesting, " deep, which is the limit."),
                      {"Save the scores as a flat table."}, {.line = line_});
    }

    advance(1);
    while (skipToNext()) {
        if (rest_.front() == close) {
            advance(1);
            return true;
        }
        std::optional<Literal> item = readItem(depth + 1);
        if (!item) {
            return false;
        }
        container.items.push_back(std::move(*item));
    }
    return false;
}

std::optional<Literal> LiteralParser::readItem(int depth) {
    std::optional<Literal> item = value(depth);
    skipSpace();

    const bool isKey = item && (rest_.starts_with(':') || rest_.starts_with('='));
    if (isKey) {
        const std::string_view key = item->source;
        advance(1);
        item = readSeries(key);
        if (!item) {
            item = value(depth);
        }
        if (item) {
            item->key = key;
        }
    }
    return item;
}

std::optional<Literal> LiteralParser::readSeries(std::string_view key) {
    // The rows have none of these marks, so the first of them must be the colon in the Series' last line.
    const std::string_view rows = rest_.substr(0, rest_.find_first_of(",:=()[]{}'\""));
    if (!rows.ends_with("\ndtype") && !rows.ends_with("\nName") && !rows.ends_with("\nLength")) {
        return std::nullopt;
    }
    constexpr std::string_view typeLabel = "dtype: ";
    const std::size_t footerStart = rows.rfind('\n') + 1;
    const std::string_view footer = rest_.substr(footerStart, rest_.find('\n', footerStart) - footerStart);
    const std::size_t type = footer.find(typeLabel);
    if (type == std::string_view::npos) {
        return std::nullopt;
    }

    Literal series{.kind = Kind::Object, .line = line_};
    std::uint32_t line = line_;
    for (const std::string_view untrimmed : split(rows.substr(0, footerStart), '\n')) {
        const std::string_view row = trim(untrimmed);
        const std::size_t gap = row.rfind(' ');
        if (isEllipsis(row.substr(gap + 1))) {
            throw Refusal(rowsCutAt({.line = line}));
        }
        // A line without a gap has the name of the index.
        if (gap != std::string_view::npos) {
            series.items.push_back({.line = line, .source = row.substr(gap + 1), .key = trim(row.substr(0, gap))});
        }
        ++line;
    }
    advance(footerStart + type + typeLabel.size());
    skipWord();

    constexpr std::string_view nameLabel = "Name: ";
    if (footer.starts_with(nameLabel)) {
        series.key = footer.substr(nameLabel.size(), footer.find(',') - nameLabel.size());
        if (namesOnlyMetric(series.key) && understand(literalText(key)).metric.empty()) {
            return Literal{.kind = Kind::Object, .line = series.line, .items = {std::move(series)}};
        }
    }
    return series;
}

std::optional<Literal> LiteralParser::readCall(Literal name, int depth) {
    Literal arguments{.kind = Kind::List, .line = name.line};
    if (!readItems(arguments, ')', depth)) {
        return std::nullopt;
    }
    arguments.source = {name.source.data(), rest_.data()};

    // Without its module, as the "np." of "np.array".
    const std::string_view function = name.source.substr(name.source.rfind('.') + 1);
    std::vector<Literal>& items = arguments.items;
    if (!items.empty()) {
        if (isOneOf(function, "c|list|dict")) {
            arguments.kind = items.front().key.empty() ? Kind::List : Kind::Object;
            return arguments;
        }
        if (onlyConvertsType(function)) {
            return withoutKey(std::move(items.front()));
        }
        if (isOneOf(function, "OrderedDict|dict_items|odict_items") && items.back().kind == Kind::List) {
            return objectOfPairs(withoutKey(std::move(items.back())));
        }
        if (isOneOf(function, "defaultdict|OrderedDict")) {
            return withoutKey(std::move(items.back()));
        }
    }

    // Any other call, such as SVC(C=1), is a scalar with the whole call as its text.
    name.source = arguments.source;
    return name;
}

std::optional<Literal> LiteralParser::value(int depth) {
    refuseIfCancelled();
    skipSpace();
    if (rest_.empty()) {
        return std::nullopt;
    }

    Literal result{.line = line_};
    const char* begin = rest_.data();
    const char first = rest_.front();
    bool isComplete = true;
    if (first == '{') {
        result.kind = Kind::Object;
        isComplete = readItems(result, '}', depth);
    } else if (first == '[' || first == '(') {
        const char close = first == '[' ? ']' : ')';
        result.kind = Kind::List;
        isComplete = readItems(result, close, depth);
    } else if (first == '"' || first == '\'') {
        isComplete = skipString();
    } else if (!skipAngleBrackets()) {
        skipWord();
    }
    result.source = {begin, rest_.data()};
    if (!isComplete || result.source.empty()) {
        return std::nullopt;
    }

    if (isLetter(first) && rest_.starts_with('(')) {
        return readCall(std::move(result), depth);
    }
    return result;
}

} // namespace ncv::inline import
