#include "core/import/data_sets/means_keys.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/names/vocabulary.h"

#include <algorithm>
#include <cmath>

namespace ncv::inline import {
namespace {

struct KindsOfNumbers {
    bool beyondOne = false;
    bool negative = false;
    bool fraction = false;
};

KindsOfNumbers kindsIn(const Frame& frame, std::size_t firstRow, std::size_t endRow,
                       const std::vector<std::size_t>& columns) {
    KindsOfNumbers kinds;
    for (std::size_t row = firstRow; row < endRow; ++row) {
        for (const std::size_t column : columns) {
            const std::string_view text = frame.text(row, column);
            if (const auto number = parseNumber(text, decimalMarkOf(text, DecimalMark::Point))) {
                kinds.beyondOne = kinds.beyondOne || std::abs(*number) > 1;
                kinds.negative = kinds.negative || *number < 0;
                kinds.fraction = kinds.fraction || *number != std::floor(*number);
            }
        }
    }
    return kinds;
}

} // namespace

bool soundsDerived(std::string_view name) {
    constexpr std::string_view derived =
        "improv|impr|imp|improvement|gain|gains|delta|diff|difference|gap|margin|rel|relative|speedup|vs|geomean|"
        "gmean|hmean|geo|mrr|count|params|parameters|flops|gflops|memory|latency|runtime|size";
    const std::vector<Word> words = wordsOf(name);
    return contains(name, "Δ") || contains(name, "∆") || (hasAnyWord(words, derived) && !mentionsLearner(name)) ||
           (namesDuration(name) && words.size() <= 2);
}

std::set<std::string> doubtfulLastRows(const Frame& frame, std::size_t labelColumn,
                                       const std::vector<std::size_t>& scoreColumns) {
    constexpr std::size_t mostLastRows = 3;
    constexpr std::size_t leastRowsAbove = 2;
    constexpr std::size_t leastRowsOfOneKind = 4;
    const std::size_t rows = frame.rows.size();
    const std::size_t first = std::max(rows - std::min(rows, mostLastRows), leastRowsAbove);
    const KindsOfNumbers above = kindsIn(frame, 0, std::min(first, rows), scoreColumns);

    std::set<std::string> labels;
    for (std::size_t row = first; row < rows; ++row) {
        const KindsOfNumbers own = kindsIn(frame, row, row + 1, scoreColumns);
        const bool isUnlike =
            above.fraction && ((own.beyondOne && !above.beyondOne) || (own.negative && !above.negative));
        const std::string_view label = frame.text(row, labelColumn);
        if (!label.empty() && (soundsDerived(label) || (isUnlike && first >= leastRowsOfOneKind))) {
            labels.emplace(label);
        }
    }
    return labels;
}

} // namespace ncv::inline import
