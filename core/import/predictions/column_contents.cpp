#include "core/import/predictions/column_contents.h"

#include "core/base/limits.h"
#include "core/base/moments.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/import/names/prediction_names.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <unordered_set>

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

std::string classLabelOf(std::string_view text, DecimalMark mark) {
    if (text.size() > 1 && !isLetter(text.front())) {
        if (const std::optional<double> number = parseNumber(text, mark)) {
            return exactText(*number + 0.0); // Adding zero turns -0 into 0.
        }
    }
    return std::string(text);
}

void sortClassLabels(std::vector<std::string>& labels) {
    const auto valueOf = [](const std::string& label) { return parseNumber(label, DecimalMark::Point); };
    if (std::ranges::all_of(labels, [&](const std::string& label) { return valueOf(label).has_value(); })) {
        std::ranges::sort(labels, {}, valueOf);
    } else {
        std::ranges::sort(labels);
    }
}

void ColumnLabels::add(const Frame& frame, std::size_t column, DecimalMark mark) {
    std::unordered_set<std::string_view> seen;
    std::size_t numbers = 0;
    for (std::size_t row = 0; row < frame.rows.size() && labels.size() <= limits::classes; ++row) {
        const std::string_view text = frame.text(row, column);
        if (!seen.insert(text).second || isMissing(text)) {
            continue;
        }
        labels.insert(classLabelOf(text, mark));
        if (const std::optional<double> number = parseNumber(text, mark)) {
            ++numbers;
            areWhole = areWhole && *number == std::floor(*number);
        }
    }
    // A stray word among numbers is an error in that cell, and no class.
    areNumbers = areNumbers && 2 * numbers > labels.size();
}

DecimalMark markOfTable(const Frame& frame, const ReadOptions& options) {
    constexpr std::size_t rowsExamined = 200;
    if (options.mark) {
        return *options.mark;
    }
    for (std::size_t row = 0; row < std::min(frame.rows.size(), rowsExamined); ++row) {
        for (std::size_t column = 0; column < frame.names.size(); ++column) {
            const std::string_view text = frame.text(row, column);
            const MarkEvidence evidence = looksNumeric(text) ? markEvidence(text) : MarkEvidence::None;
            if (evidence == MarkEvidence::Point || evidence == MarkEvidence::Comma) {
                return evidence == MarkEvidence::Point ? DecimalMark::Point : DecimalMark::Comma;
            }
        }
    }
    return frame.grid->info.mark.value_or(DecimalMark::Point);
}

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
    std::vector<std::size_t> outputs =
        filtered(candidates, [&](std::size_t column) { return outputNameOf(frame.names[column]).has_value(); });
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
