#include "core/import/readers/prints/tokens.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/study/fold_labels.h"

namespace ncv::inline import {
namespace {

/// Where the quotation that `text` starts with is closed, or 0 if there is none.
std::size_t closingQuotePosition(std::string_view text) {
    if (text.front() != '"') {
        return 0;
    }
    const std::size_t position = text.find('"', 1);
    return position == std::string_view::npos ? 0 : position;
}

/// A token ends at the first space outside quotation marks and brackets.
std::size_t tokenLength(std::string_view rest) {
    int depth = 0;
    for (std::size_t at = closingQuotePosition(rest); at < rest.size(); ++at) {
        const char c = rest[at];
        if (isDigit(c)) {
            continue;
        }

        if (c == ' ') {
            // The printer may have cut off a closing bracket, so a wide gap or an ellipsis always ends the token.
            if (depth <= 0 || rest.substr(at).starts_with("  ") || rest.substr(0, at).ends_with("...")) {
                return at;
            }
        } else if (contains("([{", c)) {
            ++depth;
        } else if (contains(")]}", c)) {
            --depth;
        }
    }
    return rest.size();
}

bool endsWithPlusMinus(std::string_view text) {
    return text.ends_with("±") || text.ends_with("+/-");
}

/// "0.84 (0.02)".
bool areValueAndSpread(std::string_view left, std::string_view right) {
    return right.starts_with('(') && looksNumeric(left) && contains(right, '.') && !contains(right, ',');
}

/// "Fold 1".
bool areWordAndLabelNumber(std::string_view left, std::string_view right) {
    if (!isLetter(left.front()) || !isDigit(right.front())) {
        return false;
    }
    return isOneOf(lowerCase(left), "fold|split|repeat") && labelNumber(right) && !contains(right, '.');
}

/// Whether two texts with a single space between them are one token.
bool belongTogether(std::string_view left, std::string_view right) {
    if (left.ends_with(',') || endsWithPlusMinus(left) || endsWithPlusMinus(right) || right == "%") {
        return true;
    }
    return areValueAndSpread(left, right) || areWordAndLabelNumber(left, right);
}

} // namespace

TokenLine tokensOf(std::string_view line) {
    TokenLine tokens;
    std::size_t bytesRead = 0;
    std::size_t charactersRead = 0;
    for (std::size_t at = line.find_first_not_of(' '); at != std::string_view::npos;
         at = line.find_first_not_of(' ', bytesRead)) {
        const std::string_view text = line.substr(at, tokenLength(line.substr(at)));
        const std::size_t spaces = at - bytesRead;
        const std::size_t begin = charactersRead + spaces;
        const std::size_t end = begin + characterCount(text);

        if (!tokens.empty() && spaces == 1 && belongTogether(tokens.back().text, text)) {
            Token& previous = tokens.back();
            previous.text = textSpanning(previous.text, text);
            previous.end = end;
            previous.numeric = looksNumeric(previous.text);
        } else {
            tokens.push_back({.text = text, .begin = begin, .end = end, .numeric = looksNumeric(text)});
        }

        bytesRead = at + text.size();
        charactersRead = end;
    }
    return tokens;
}

} // namespace ncv::inline import
