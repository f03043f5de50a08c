#include "core/study/param_set.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/unicode.h"

#include <utility>
#include <vector>

namespace ncv::inline study {
namespace {

/// What a call holds is read up to this length, which also bounds how deep calls are unwrapped.
constexpr std::size_t longestArguments = 10'000;

/// The positions of `marks` that lie outside brackets and quotation marks.
std::vector<std::size_t> topLevelPositions(std::string_view text, std::string_view marks) {
    std::vector<std::size_t> found;
    int depth = 0;
    char quote = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (quote != 0) {
            if (c == '\\') {
                ++at; // The next character is escaped.
            } else if (c == quote) {
                quote = 0;
            }
        } else if (c == '"' || c == '\'') {
            quote = c;
        } else if (contains("([{", c)) {
            ++depth;
        } else if (contains(")]}", c)) {
            --depth;
        } else if (depth == 0 && contains(marks, c)) {
            found.push_back(at);
        }
    }
    return found;
}

/// A name or a value without its quotation marks, and without a NumPy type as in "np.float64(0.1)".
std::string unwrapped(std::string_view text) {
    text = trim(text);
    const bool isNumPyCall = text.starts_with("np.") && text.ends_with(')') && contains(text, '(');
    if (isNumPyCall && !text.starts_with("np.array")) {
        text = text.substr(text.find('(') + 1);
        text.remove_suffix(1);
    }

    const bool isQuoted = text.size() > 1 && contains("'\"", text.front()) && text.back() == text.front();
    if (isQuoted) {
        text = text.substr(1, text.size() - 2);
    }
    return std::string(text);
}

/// What stands between the braces of a dict or the parentheses of a call.
std::string_view contents(std::string_view text) {
    if (text.starts_with('{') && text.ends_with('}')) {
        return text.substr(1, text.size() - 2);
    }
    const std::size_t open = text.find('(');
    const bool isCall = open != std::string_view::npos && text.ends_with(')') && text.find_first_of("=:, ") > open;
    if (isCall) {
        const std::string_view arguments = text.substr(open + 1, text.size() - open - 2);
        return contents(leadingBytes(arguments, longestArguments));
    }
    return text;
}

/// Where each parameter ends: at commas, semicolons and line ends, or at spaces as in "a=1 b=2".
std::vector<std::size_t> parameterEnds(std::string_view text) {
    std::vector<std::size_t> ends = topLevelPositions(text, ",;\n");
    if (ends.empty() && topLevelPositions(text, "=").size() > 1) {
        ends = topLevelPositions(text, " ");
    }
    ends.push_back(text.size());
    return ends;
}

/// Empty unless all of the text is names with values.
std::vector<Parameter> parseParameters(std::string_view text) {
    text = trim(contents(trim(text)));
    std::vector<Parameter> parameters;
    std::size_t start = 0;
    for (const std::size_t end : parameterEnds(text)) {
        const std::string_view part = trim(text.substr(start, end - start));
        start = end + 1;
        if (part.empty()) {
            continue;
        }

        const std::vector<std::size_t> marks = topLevelPositions(part, "=:");
        const bool hasName = !marks.empty() && marks.front() > 0;
        if (hasName) {
            const std::size_t mark = marks.front();
            parameters.push_back({.name = unwrapped(part.substr(0, mark)), .value = unwrapped(part.substr(mark + 1))});
        } else if (!parameters.empty() && looksNumeric(part)) {
            parameters.back().value += cat(",", part); // A decimal comma, or a bare list.
        } else {
            return {};
        }
    }
    return parameters;
}

} // namespace

std::optional<double> Parameter::number() const {
    const DecimalMark mark = contains(value, ',') ? DecimalMark::Comma : DecimalMark::Point;
    return parseNumber(value, mark);
}

std::string Parameter::valueKey() const {
    if (const auto known = number()) {
        return exactText(*known);
    }

    std::string lower = lowerCase(value);
    if (lower == "null") {
        return "none";
    }
    if (isOneOf(lower, "true|false|none")) {
        return lower;
    }

    // Lists are spelled as Python's tuples, without spaces or a last comma.
    std::string key = replaceAll(value, "[", "(");
    key = replaceAll(key, "]", ")");
    key = replaceAll(key, "\"", "'");
    std::erase(key, ' ');
    return replaceAll(key, ",)", ")");
}

struct ParamSet::Content {
    std::string text;
    std::vector<Parameter> parameters;
};

ParamSet::ParamSet(std::string text) {
    if (!text.empty()) {
        std::vector<Parameter> parameters = parseParameters(text);
        content_ = std::make_shared<Content>(Content{std::move(text), std::move(parameters)});
    }
}

const std::string& ParamSet::text() const {
    static const std::string none;
    return content_ ? content_->text : none;
}

std::span<const Parameter> ParamSet::parameters() const {
    if (!content_) {
        return {};
    }
    return content_->parameters;
}

ParamSet ParamSetCache::operator()(std::string text) {
    // The settings of a random search never recur, so remembering them all would only take memory.
    constexpr std::size_t mostKnown = 10'000;
    if (const auto found = known_.find(text); found != known_.end()) {
        return found->second;
    }
    ParamSet params(std::move(text));
    if (known_.size() < mostKnown) {
        known_.emplace(params.text(), params);
    }
    return params;
}

} // namespace ncv::inline study
