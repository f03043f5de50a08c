#include "core/stats/hyperparameters.h"

#include "core/base/text.h"
#include "core/stats/parameter_text.h"
#include "core/study/numbers.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <unordered_map>

namespace ncv {
namespace {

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
