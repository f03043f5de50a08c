#include "core/import/readers/prints/aligned_columns.h"

#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/study/fold_labels.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

namespace ncv {
namespace {

using Cells = std::vector<std::vector<std::string_view>>;

/// A stretch of character positions that some line fills, between two that none does.
struct Stripe {
    std::size_t begin = 0;
    std::size_t end = 0;
    bool hasHead = false;
    bool hasData = false;
    bool hasNumbers = false;
};

std::size_t tokenLength(std::string_view rest) {
    int depth = 0;
    const bool quoted = rest.front() == '"' && rest.find('"', 1) != std::string_view::npos;
    std::size_t length = quoted ? rest.find('"', 1) : 0;
    for (; length < rest.size(); ++length) {
        const char c = rest[length];
        // An open bracket may have been cut off, so a wide gap always ends the token.
        if (c == ' ' &&
            (depth <= 0 || rest.substr(length).starts_with("  ") || rest.substr(0, length).ends_with("..."))) {
            break;
        }
        if (!isDigit(c)) {
            depth += (contains("([{", c) ? 1 : 0) - (contains(")]}", c) ? 1 : 0);
        }
    }
    return length;
}

bool belongTogether(std::string_view left, std::string_view right) {
    const auto isSign = [](std::string_view text) { return text.ends_with("±") || text.ends_with("+/-"); };
    if (left.ends_with(',') || isSign(left) || isSign(right) || right == "%") {
        return true;
    }
    const bool isSpread = right.starts_with('(') && looksNumeric(left) && contains(right, '.') && !contains(right, ',');
    return isSpread || (isLetter(left.front()) && isDigit(right.front()) &&
                        isOneOf(lowerCase(left), "fold|split|repeat") && labelNumber(right) && !contains(right, '.'));
}

std::vector<Stripe> stripesOf(std::span<const TokenLine> lines, std::size_t headLines) {
    std::vector<Stripe> byPosition;
    for (std::size_t line = 0; line < lines.size(); ++line) {
        for (const Token& token : lines[line]) {
            byPosition.resize(std::max(byPosition.size(), token.end));
            for (std::size_t at = token.begin; at < token.end; ++at) {
                (line < headLines ? byPosition[at].hasHead : byPosition[at].hasData) = true;
            }
            byPosition[token.begin].hasNumbers =
                byPosition[token.begin].hasNumbers ||
                (line >= headLines && (token.numeric || token.text.ends_with(':') || token.text.ends_with(",]")));
        }
    }
    std::vector<Stripe> stripes;
    for (std::size_t at = 0; at < byPosition.size(); ++at) {
        const Stripe& here = byPosition[at];
        if (here.hasHead || here.hasData) {
            Stripe& stripe =
                !stripes.empty() && stripes.back().end == at ? stripes.back() : stripes.emplace_back(Stripe{at});
            stripe = {stripe.begin, at + 1, stripe.hasHead || here.hasHead, stripe.hasData || here.hasData,
                      stripe.hasNumbers || here.hasNumbers};
        }
    }
    return stripes;
}

/// A single space may lie inside a name ("Outer fold") or a value ("Random Forest"), not between columns.
void joinFragments(std::vector<Stripe>& stripes, bool hasHeader) {
    for (std::size_t index = 0; index < stripes.size();) {
        const Stripe& stripe = stripes[index];
        const auto touches = [&](std::size_t left) {
            return left + 1 < stripes.size() && stripes[left + 1].begin == stripes[left].end + 1;
        };
        const bool isNameFragment = !stripe.hasData;
        const bool isTextFragment = stripe.hasData && !stripe.hasNumbers && (!stripe.hasHead || !hasHeader);
        std::optional<std::size_t> left;
        if (touches(index) && (isNameFragment || (isTextFragment && !stripes[index + 1].hasNumbers))) {
            left = index;
        } else if (index > 0 && touches(index - 1) &&
                   (isNameFragment || (stripe.hasData && !stripe.hasHead && !stripes[index - 1].hasNumbers &&
                                       (hasHeader || isTextFragment)))) {
            left = index - 1;
        }
        if (!left) {
            ++index;
            continue;
        }
        const Stripe a = stripes[*left];
        const Stripe b = stripes[*left + 1];
        stripes[*left] = {a.begin, b.end, a.hasHead || b.hasHead, a.hasData || b.hasData, a.hasNumbers || b.hasNumbers};
        stripes.erase(stripes.begin() + static_cast<std::ptrdiff_t>(*left) + 1);
        index = *left;
    }
}

/// Absent if two numbers of a line fall into one stripe: the text is then not aligned.
std::optional<Cells> byPosition(std::span<const TokenLine> lines, std::size_t headLines) {
    std::vector<Stripe> stripes = stripesOf(lines, headLines);
    joinFragments(stripes, headLines > 0);
    Cells rows;
    for (const TokenLine& line : lines) {
        auto& cells = rows.emplace_back(stripes.size());
        std::size_t column = 0;
        const Token* previous = nullptr;
        for (const Token& token : line) {
            for (; stripes[column].end <= token.begin; ++column) {
                previous = nullptr;
            }
            const bool isFraction = token.numeric && contains(token.text, '.');
            if (previous && (previous->numeric ? token.numeric : isFraction && !contains(cells[column], '=')) &&
                rows.size() > headLines) {
                return std::nullopt;
            }
            cells[column] = {previous ? cells[column].data() : token.text.data(),
                             token.text.data() + token.text.size()};
            previous = &token;
        }
    }
    return rows;
}

std::vector<std::string_view> textsOf(const TokenLine& line, bool joinAtSingleSpaces) {
    std::vector<std::string_view> cells;
    for (std::size_t index = 0; index < line.size(); ++index) {
        const Token& token = line[index];
        if (joinAtSingleSpaces && index > 0 && token.begin == line[index - 1].end + 1) {
            cells.back() = {cells.back().data(), token.text.data() + token.text.size()};
        } else {
            cells.push_back(token.text);
        }
    }
    return cells;
}

/// For text that is not aligned, or whose header lost its indentation on the way through the clipboard.
std::optional<Cells> byCount(std::span<const TokenLine> lines, std::size_t headLines, bool onlyWithIndex) {
    for (const bool joined : {true, false}) {
        Cells rows;
        std::ranges::transform(lines, std::back_inserter(rows),
                               [&](const TokenLine& line) { return textsOf(line, joined); });
        const std::size_t width = rows.back().size();
        const auto data = std::span(rows).subspan(headLines);
        if (width < 2 || !std::ranges::all_of(data, [&](const auto& row) { return row.size() == width; })) {
            continue;
        }
        const bool hasIndex = headLines > 0 && rows.front().size() + 1 == width &&
                              (!onlyWithIndex || isDigit(rows.back().front().front()));
        for (std::size_t line = 0; hasIndex && line < headLines; ++line) {
            rows[line].insert(rows[line].begin(), rows[line].size() + 1 == width ? 1 : 0, "");
        }
        if (hasIndex || (!onlyWithIndex && rows.front().size() == width)) {
            return rows;
        }
    }
    return std::nullopt;
}

} // namespace

TokenLine tokensOf(std::string_view line) {
    TokenLine tokens;
    std::size_t position = 0;
    for (std::size_t at = line.find_first_not_of(' '), done = 0; at != std::string_view::npos;
         at = line.find_first_not_of(' ', done)) {
        const std::string_view text = line.substr(at, tokenLength(line.substr(at)));
        const std::size_t begin = position + at - done;
        position = begin + characterCount(text);
        if (!tokens.empty() && at == done + 1 && belongTogether(tokens.back().text, text)) {
            const std::string_view both(tokens.back().text.data(), text.data() + text.size());
            tokens.back() = {both, tokens.back().begin, position, looksNumeric(both)};
        } else {
            tokens.push_back({text, begin, position, looksNumeric(text)});
        }
        done = at + text.size();
    }
    return tokens;
}

std::vector<std::vector<std::string_view>> alignedCells(std::span<const TokenLine> lines, std::size_t headLines) {
    const bool headerAtEdge = headLines > 0 && lines.front().front().begin == 0;
    std::optional<Cells> cells = headerAtEdge ? byCount(lines, headLines, true) : std::nullopt;
    cells = cells ? std::move(cells) : byPosition(lines, headLines);
    cells = cells ? std::move(cells) : byCount(lines, headLines, false);
    if (!cells) {
        throw Refusal("unaligned_print",
                      "The columns are neither aligned nor separated by commas or tabs, so values cannot be matched to "
                      "their headers.",
                      {"Copy the print with its spaces, or save the table as CSV."});
    }
    return std::move(*cells);
}

} // namespace ncv
