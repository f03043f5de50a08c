#include "core/base/codes.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/common_diagnostics.h"
#include "core/import/readers/literals/literal_parser.h"
#include "core/import/readers/literals/trees.h"
#include "core/import/readers/readers.h"
#include "core/table/number_cells.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

namespace ncv::inline import {
namespace {

using Kind = Literal::Kind;

/// The text after a notebook's "Out[3]:", or all of it if there is no such prompt.
std::string_view afterPrompt(std::string_view text) {
    constexpr std::size_t longestPrompt = 12;
    const std::string_view trimmed = trim(text);
    const bool hasPrompt = trimmed.starts_with("Out[") && contains(trimmed.substr(0, longestPrompt), "]:");
    if (!hasPrompt) {
        return trimmed;
    }
    return trim(trimmed.substr(trimmed.find(':') + 1));
}

/// The line of `text` on which `part`, a view into it, starts.
std::size_t lineOf(std::string_view text, std::string_view part) {
    return 1 + static_cast<std::size_t>(std::count(text.data(), part.data(), '\n'));
}

/// Whether text that does not parse is a damaged literal, rather than another format that starts with a bracket.
bool isMeantAsLiteral(std::string_view text) {
    const bool startsObject = text.starts_with('{') || trim(text.substr(1)).starts_with('{');
    return startsObject || text.ends_with(',');
}

/// Whether the text is a list of numbers with a bracket at one end only. More of it may have been lost.
bool lacksOneBracket(std::string_view text) {
    const std::size_t open = text.find_last_of("[(");
    const std::size_t close = text.find_first_of("])", open == std::string_view::npos ? 0 : open);
    if (close == std::string_view::npos && open != std::string_view::npos) {
        return (text[open] == '[' || startsLiteral(text)) && isListOfValues(listItems(text.substr(open + 1)));
    }
    const bool endsInBrackets =
        close != std::string_view::npos && text.find_first_not_of("])", close) == std::string_view::npos;
    return open == std::string_view::npos && endsInBrackets && isListOfValues(listItems(text.substr(0, close)));
}

/// Whether what was parsed is only the start of other text, as "[INFO]" is of a log, or a dict of a table's first row.
bool isStartOfOtherText(const Literal& first, std::string_view parsed, std::string_view rest) {
    if (rest.empty()) {
        return false;
    }
    const std::string_view trailingSpace = parsed.substr(parsed.find_last_not_of(" \t\n") + 1);
    const bool endsLine = contains(trailingSpace, '\n');
    const bool isBracketedTag = first.kind == Kind::List && first.items.size() < 2;
    return !endsLine || isBracketedTag;
}

} // namespace

std::optional<Literal> literalTreeOf(std::string_view text) {
    const std::string_view content = afterPrompt(text);
    if (lacksOneBracket(content)) {
        throw Refusal(listWithOneBracket({.line = lineOf(text, content.substr(content.size()))}));
    }
    if (!startsLiteral(content) || rVectorIndex(content)) {
        return std::nullopt;
    }

    // Several literals may follow one another, as in JSON Lines.
    LiteralParser parser(content, lineOf(text, content));
    Literal all{.kind = Kind::List, .line = static_cast<std::uint32_t>(parser.line())};
    while (parser.skipToNext() && startsLiteral(parser.rest())) {
        auto value = parser.value();
        const bool endsUnclosed = !value && parser.rest().empty() && content.starts_with("[[");
        if (endsUnclosed || (!value && isMeantAsLiteral(content))) {
            throw Refusal(codes::damagedInput, "The JSON or Python text is damaged or cut short.",
                          {"Copy it again, from its first bracket to its last."}, {.line = parser.line()});
        }
        if (!value) {
            return std::nullopt;
        }
        all.items.push_back(std::move(*value));
    }

    const std::string_view parsed(content.data(), parser.rest().data());
    if (isStartOfOtherText(all.items.front(), parsed, parser.rest())) {
        return std::nullopt;
    }
    if (contains(parser.rest(), "\n{")) {
        throw Refusal(codes::damagedInput, "This line is not JSON like those around it.", {"Remove it."},
                      {.line = parser.line()});
    }

    if (contains(parser.rest(), '[')) {
        return std::nullopt; // More lists follow under labels, as in a log.
    }
    return all.items.size() == 1 ? std::move(all.items.front()) : std::move(all);
}

Observations readLiteral(std::string_view text) {
    std::optional<Literal> tree = literalTreeOf(text);
    return tree ? tabulate(std::move(*tree)) : Observations();
}

} // namespace ncv::inline import
