#include "core/study/param_set.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <utility>
#include <vector>

namespace ncv {
namespace {

/// The positions of `marks` that lie outside brackets and quotation marks.
std::vector<std::size_t> topLevel(std::string_view text, std::string_view marks) {
    std::vector<std::size_t> found;
    int depth = 0;
    char quote = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (quote != 0) {
            at += c == '\\' ? 1 : 0;
            quote = c == quote ? '\0' : quote;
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

std::string unwrapped(std::string_view text) {
    text = trim(text);
    if (text.starts_with("np.") && text.ends_with(')') && contains(text, '(') && !text.starts_with("np.array")) {
        text = text.substr(text.find('(') + 1);
        text.remove_suffix(1);
    }
    const bool quoted = text.size() > 1 && contains("'\"", text.front()) && text.back() == text.front();
    return std::string(quoted ? text.substr(1, text.size() - 2) : text);
}

/// What stands between the braces of a dict or the parentheses of a call.
std::string_view contents(std::string_view text) {
    if (text.starts_with('{') && text.ends_with('}')) {
        return text.substr(1, text.size() - 2);
    }
    const std::size_t open = text.find('(');
    if (open != std::string_view::npos && text.ends_with(')') && text.find_first_of("=:, ") > open) {
        return contents(text.substr(open + 1, text.size() - open - 2).substr(0, 10'000));
    }
    return text;
}

/// Empty unless all of the text is names with values.
std::vector<Parameter> parseParameters(std::string_view text) {
    text = trim(contents(trim(text)));
    std::vector<Parameter> parameters;
    std::vector<std::size_t> ends = topLevel(text, ",;\n");
    if (ends.empty() && topLevel(text, "=").size() > 1) {
        ends = topLevel(text, " ");
    }
    ends.push_back(text.size());
    std::size_t start = 0;
    for (const std::size_t end : ends) {
        const std::string_view part = trim(text.substr(start, end - start));
        start = end + 1;
        const std::vector<std::size_t> marks = topLevel(part, "=:");
        if (!marks.empty() && marks.front() > 0) {
            parameters.push_back({unwrapped(part.substr(0, marks.front())), unwrapped(part.substr(marks.front() + 1))});
        } else if (!part.empty() && !parameters.empty() && looksNumeric(part)) {
            parameters.back().value += cat(",", part); // A decimal comma, or a bare list.
        } else if (!part.empty()) {
            return {};
        }
    }
    return parameters;
}

} // namespace

std::optional<double> Parameter::number() const {
    return parseNumber(value, contains(value, ',') ? DecimalMark::Comma : DecimalMark::Point);
}

std::string Parameter::valueKey() const {
    if (const auto known = number()) {
        return exactText(*known);
    }
    const std::string lower = lowerCase(value);
    if (isOneOf(lower, "true|false|none|null")) {
        return lower == "null" ? "none" : lower;
    }
    std::string key = replaceAll(replaceAll(replaceAll(value, "[", "("), "]", ")"), "\"", "'");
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
    return content_ ? content_->parameters : std::span<const Parameter>();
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

} // namespace ncv
