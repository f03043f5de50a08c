#include "core/study/cell.h"

#include "core/base/codes.h"
#include "core/base/limits.h"
#include "core/base/text.h"

#include <cmath>

namespace ncv::inline study {
namespace {

Cell emptyOrInvalid(std::string_view text) {
    if (isMissing(text)) {
        return {};
    }
    return Cell::invalid(std::string(trim(text)));
}

} // namespace

std::string Cell::text() const {
    if (const auto value = number()) {
        return exactText(*value);
    }
    if (isInvalid()) {
        return std::get<std::string>(content_);
    }
    return {};
}

Cell scoreCell(std::string_view text, DecimalMark mark) {
    if (const auto value = parseNumber(text, mark); value && std::abs(*value) <= limits::score) {
        return *value;
    }
    return emptyOrInvalid(text);
}

Cell sizeCell(std::string_view text, DecimalMark mark) {
    const auto value = parseNumber(text, mark);
    const bool isCount = value && *value >= 1 && *value <= limits::foldSize && *value == std::floor(*value);
    if (isCount && !contains(text, '%')) {
        return *value;
    }
    return emptyOrInvalid(text);
}

Cell typedScoreCell(std::string_view text, DecimalMark habit) {
    if (!contains(text, ',')) {
        return scoreCell(text, decimalMarkOf(text, DecimalMark::Point));
    }
    if (habit == DecimalMark::Point && markEvidence(text) == MarkEvidence::Either) {
        return Cell::invalid(std::string(trim(text)));
    }
    return scoreCell(text, decimalMarkOf(text, DecimalMark::Comma));
}

Cell typedSizeCell(std::string_view text, DecimalMark habit) {
    // A size is whole, so the comma of "1,234" groups thousands.
    const DecimalMark ifEither = contains(text, ',') ? DecimalMark::Point : habit;
    return sizeCell(text, decimalMarkOf(text, ifEither));
}

Diagnostic whyNotScore(std::string_view text, Place place) {
    const auto refusal = [&](std::string_view fault, std::string advice) {
        return Diagnostic::refusal(codes::invalidCell, cat(inQuotes(text), " ", fault), {std::move(advice)},
                                   std::move(place));
    };
    if (!looksNumeric(text)) {
        return refusal("is not a number.", "Enter one such as 0.85, or leave the cell empty if the fold failed.");
    }
    const double value = *parseNumber(text, decimalMarkOf(text, DecimalMark::Point));
    if (std::abs(value) > limits::score) {
        const char* fault = std::isinf(value) ? "is not finite." : "is too large: its variance would not be finite.";
        return refusal(fault, "Leave the cell empty if the fold failed.");
    }
    if (markEvidence(text) == MarkEvidence::Either) {
        return refusal("can be read in two ways.",
                       cat("Write ", replaceAll(text, ",", "."), " or ", replaceAll(text, ",", ""), "."));
    }
    return refusal("has a different decimal mark from the other numbers.", "Use one mark throughout.");
}

Diagnostic whyNotSize(std::string_view text, Place place) {
    return Diagnostic::refusal(codes::invalidCell, cat(inQuotes(text), " is not a fold size."),
                               {"Enter the number of held-out rows, a whole number above 0, or leave the cell empty."},
                               std::move(place));
}

} // namespace ncv::inline study
