#include "core/stats/hyperparameters.h"

#include "core/study/numbers.h"
#include "core/study/text.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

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

std::optional<double> numberIn(std::string_view value) {
    return parseNumber(value, contains(value, ',') ? DecimalMark::Comma : DecimalMark::Point);
}

/// Equal for equal values, however Python, JSON or R spell them.
std::string valueKey(std::string_view value) {
    if (const auto number = numberIn(value)) {
        return exactText(*number);
    }
    const std::string lower = lowerCase(value);
    if (isOneOf(lower, "true|false|none|null")) {
        return lower == "null" ? "none" : lower;
    }
    std::string key = replaceAll(replaceAll(replaceAll(value, "[", "("), "]", ")"), "\"", "'");
    std::erase(key, ' ');
    return replaceAll(key, ",)", ")");
}

std::string settingKey(std::string_view text) {
    const auto parameters = parseParameters(text);
    if (!parameters) {
        return std::string(text);
    }
    std::vector<std::string> parts;
    for (const Parameter& parameter : *parameters) {
        parts.push_back(cat(parameter.name, "=", valueKey(parameter.value)));
    }
    std::ranges::sort(parts);
    return join(parts, "\n");
}

std::string settingText(std::string_view text) {
    const auto parameters = parseParameters(text);
    if (!parameters || parameters->empty()) {
        return std::string(text);
    }
    std::vector<std::string> parts;
    for (const Parameter& parameter : *parameters) {
        parts.push_back(cat(parameter.name, "=", parameter.value));
    }
    return join(parts, ", ");
}

std::vector<Choice> wholeSettings(std::span<const Scores> rows) {
    std::vector<Choice> settings;
    std::unordered_map<std::string_view, std::size_t> byText; // Saves parsing the same text again.
    std::unordered_map<std::string, std::size_t> byKey;
    for (const Scores& row : rows) {
        if (row.params.empty()) {
            continue;
        }
        auto known = byText.find(row.params);
        if (known == byText.end()) {
            const auto [entry, isNew] = byKey.try_emplace(settingKey(row.params), settings.size());
            if (isNew) {
                settings.push_back({settingText(row.params), 0});
            }
            known = byText.emplace(row.params, entry->second).first;
        }
        ++settings[known->second].count;
    }
    std::ranges::stable_sort(settings, std::greater(), &Choice::count);
    return settings;
}

void sortValues(ParameterChoices& parameter) {
    std::vector<std::size_t> order(parameter.values.size());
    std::iota(order.begin(), order.end(), 0);
    std::vector<double> numbers;
    numbers.reserve(order.size());
    for (const Choice& value : parameter.values) {
        numbers.push_back(numberIn(value.text).value_or(std::numeric_limits<double>::infinity()));
    }
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return numbers[index]; });
    std::vector<Choice> sorted;
    std::vector<std::size_t> rank(order.size());
    for (const std::size_t index : order) {
        rank[index] = sorted.size();
        sorted.push_back(std::move(parameter.values[index]));
    }
    parameter.values = std::move(sorted);
    for (auto& index : parameter.byFold) {
        index = index ? std::optional(rank[*index]) : std::nullopt;
    }
}

} // namespace

std::optional<std::vector<Parameter>> parseParameters(std::string_view text) {
    text = trim(contents(trim(text)));
    std::vector<Parameter> parameters;
    std::vector<std::size_t> ends =
        topLevel(text, topLevel(text, ",;\n").empty() && topLevel(text, "=").size() > 1 ? " " : ",;\n");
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
            return std::nullopt;
        }
    }
    return parameters;
}

Stability stabilityOf(std::span<const Scores> rows) {
    constexpr std::size_t mostParameters = 200;
    Stability stability{.settings = wholeSettings(rows)};
    std::vector<std::unordered_map<std::string, std::size_t>> valueIndices;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        stability.folds += rows[row].params.empty() ? 0U : 1U;
        for (const Parameter& parameter : parseParameters(rows[row].params).value_or(std::vector<Parameter>())) {
            const auto index = static_cast<std::size_t>(
                std::ranges::find(stability.parameters, parameter.name, &ParameterChoices::name) -
                stability.parameters.begin());
            if (index == mostParameters) {
                continue;
            }
            if (index == stability.parameters.size()) {
                stability.parameters.push_back(
                    {parameter.name, {}, std::vector<std::optional<std::size_t>>(rows.size())});
                valueIndices.emplace_back();
            }
            ParameterChoices& choices = stability.parameters[index];
            const auto [entry, isNew] =
                valueIndices[index].try_emplace(valueKey(parameter.value), choices.values.size());
            if (isNew) {
                choices.values.push_back({parameter.value, 0});
            }
            ++choices.values[entry->second].count;
            choices.byFold[row] = entry->second;
        }
    }
    std::ranges::for_each(stability.parameters, sortValues);
    return stability;
}

std::size_t countSettings(std::span<const Scores> rows) {
    return wholeSettings(rows).size();
}

} // namespace ncv
