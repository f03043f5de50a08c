#include "core/stats/folds/hyperparameters.h"

#include "core/base/text.h"
#include "core/study/param_set.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <string_view>
#include <unordered_map>
#include <utility>

namespace ncv::inline stats {
namespace {

/// Equal for two sets of the same values, in any order and spelling.
std::string settingKey(const ParamSet& params) {
    std::vector<std::string> parts;
    for (const Parameter& parameter : params.parameters()) {
        parts.push_back(cat(parameter.name, "=", parameter.valueKey()));
    }
    std::ranges::sort(parts);
    return parts.empty() ? params.text() : join(parts, "\n");
}

std::string settingText(const ParamSet& params) {
    const std::vector<std::string> parts = transformed(
        params.parameters(), [&](const Parameter& parameter) { return cat(parameter.name, "=", parameter.value); });
    return parts.empty() ? params.text() : join(parts, ", ");
}

std::vector<ValueCount> wholeSettings(std::span<const Scores> rows) {
    std::vector<ValueCount> settings;
    std::unordered_map<std::string_view, std::size_t> byText; // Saves making the same key again.
    std::unordered_map<std::string, std::size_t> byKey;
    for (const Scores& row : rows) {
        if (row.params.empty()) {
            continue;
        }
        auto known = byText.find(row.params.text());
        if (known == byText.end()) {
            const auto [entry, isNew] = byKey.try_emplace(settingKey(row.params), settings.size());
            if (isNew) {
                settings.push_back({settingText(row.params), 0});
            }
            known = byText.emplace(row.params.text(), entry->second).first;
        }
        ++settings[known->second].count;
    }
    std::ranges::stable_sort(settings, std::greater(), &ValueCount::count);
    return settings;
}

void sortValues(ParameterChoices& parameter) {
    std::vector<std::size_t> order = transformed(indices(parameter.values.size()));
    const std::vector<double> numbers = transformed(parameter.values, [&](const ValueCount& value) {
        return Parameter{.value = value.text}.number().value_or(std::numeric_limits<double>::infinity());
    });
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return numbers[index]; });
    std::vector<ValueCount> sorted;
    std::vector<std::size_t> rank(order.size());
    for (const std::size_t index : order) {
        rank[index] = sorted.size();
        sorted.push_back(std::move(parameter.values[index]));
    }
    parameter.values = std::move(sorted);
    for (auto& index : parameter.byFold) {
        if (index) {
            index = rank[*index];
        }
    }
}

} // namespace

Stability stabilityOf(std::span<const Scores> rows) {
    constexpr std::size_t mostParameters = 200;
    Stability stability{.settings = wholeSettings(rows)};
    std::vector<std::unordered_map<std::string, std::size_t>> valueIndices;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        stability.folds += rows[row].params.empty() ? 0U : 1U;
        for (const Parameter& parameter : rows[row].params.parameters()) {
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
            const auto [entry, isNew] = valueIndices[index].try_emplace(parameter.valueKey(), choices.values.size());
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

} // namespace ncv::inline stats
