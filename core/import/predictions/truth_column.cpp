#include "core/import/predictions/truth_column.h"

#include "core/base/moments.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/import/names/prediction_names.h"
#include "core/import/predictions/class_labels.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <ranges>
#include <set>
#include <string>

namespace ncv::inline import {
namespace {

/// A table may be sorted by its truth, so the rows are taken from all of it.
std::vector<std::size_t> sampleOfRows(const Frame& frame) {
    constexpr std::size_t enough = 500;
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < frame.rows.size(); row += frame.rows.size() / enough + 1) {
        rows.push_back(row);
    }
    return rows;
}

} // namespace

double skillOf(const Frame& frame, std::size_t column, std::size_t truth, DecimalMark mark) {
    std::map<std::string, std::vector<double>> valuesOfClass;
    std::map<std::string, double> classSizes;
    std::vector<double> values;
    std::vector<double> truths;
    double rows = 0;
    double hits = 0;
    double squaredErrors = 0;
    for (const std::size_t row : sampleOfRows(frame)) {
        const std::string label = classLabelOf(frame.text(row, truth), mark);
        ++rows;
        ++classSizes[label];
        hits += classLabelOf(frame.text(row, column), mark) == label ? 1 : 0;
        if (const auto value = parseNumber(frame.text(row, column), mark)) {
            valuesOfClass[label].push_back(values.emplace_back(*value));
            truths.push_back(parseNumber(label, DecimalMark::Point).value_or(NAN));
            squaredErrors += std::pow(truths.back() - *value, 2);
        }
    }

    const double commonest = std::ranges::max(classSizes | std::views::values);
    if (commonest == rows) {
        return 0;
    }
    if (!contentOf(frame, column).hasFractions()) {
        return (hits - commonest) / (rows - commonest);
    }
    if (valuesOfClass.size() == 2) {
        const double within =
            squaredDeviations(valuesOfClass.begin()->second) + squaredDeviations(valuesOfClass.rbegin()->second);
        return 1 - within / squaredDeviations(values);
    }
    return truths.empty() || std::isnan(squaredErrors) ? 0 : 1 - squaredErrors / squaredDeviations(truths);
}

std::optional<std::size_t> likeliestTruth(const Frame& frame, const std::vector<std::size_t>& candidates,
                                          DecimalMark mark) {
    constexpr std::size_t mostOutputs = 5;
    std::vector<std::size_t> outputs;
    std::ranges::copy_if(candidates, std::back_inserter(outputs),
                         [&](std::size_t column) { return outputNameOf(frame.names[column]).has_value(); });
    outputs.resize(std::min(outputs.size(), mostOutputs));

    constexpr double leastSkill = 0.02;
    std::optional<std::size_t> best;
    double bestMerit = leastSkill;
    for (const std::size_t truth : candidates) {
        const std::string& name = frame.names[truth];
        for (const std::size_t output : outputNameOf(name) ? std::vector<std::size_t>() : outputs) {
            const bool isNamesake =
                !name.empty() && caseFolded(outputNameOf(frame.names[output])->model) == caseFolded(name);
            const double merit = (isNamesake ? 4 : 0) + (truthNameOf(name) == TruthName::Compound ? 2 : 0) +
                                 std::max(0.0, skillOf(frame, output, truth, mark));
            if (merit > bestMerit) {
                best = truth;
                bestMerit = merit;
            }
        }
    }
    return best;
}

bool sumToOne(const Frame& frame, const std::vector<std::size_t>& columns, DecimalMark mark) {
    const double rounding = 0.006 * static_cast<double>(columns.size()); // Of two decimals.
    const std::vector<std::size_t> rows = sampleOfRows(frame);
    const auto isOff = [&](std::size_t row) {
        const auto numberIn = [&](std::size_t column) {
            return parseNumber(frame.text(row, column), mark).value_or(NAN);
        };
        return std::abs(sumOf(columns, numberIn) - 1) > rounding;
    };
    constexpr std::ptrdiff_t rowsPerStray = 20;
    return rowsPerStray * std::ranges::count_if(rows, isOff) <= std::ssize(rows);
}

} // namespace ncv::inline import
