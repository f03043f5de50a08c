#include "core/import/predictions/class_labels.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <unordered_set>

namespace ncv::inline import {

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

} // namespace ncv::inline import
