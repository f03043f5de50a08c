#include "core/base/place.h"

#include "core/base/text.h"
#include "core/base/unicode.h"

namespace ncv {
namespace {

constexpr std::size_t longestHeader = 60;

/// A spreadsheet's name for a column: 1 is A, and 27 is AA.
std::string columnLetters(std::size_t column) {
    constexpr std::size_t alphabet = 26;
    std::string letters;
    for (; column > 0; column = (column - 1) / alphabet) {
        letters.insert(letters.begin(), static_cast<char>('A' + (column - 1) % alphabet));
    }
    return letters;
}

std::string positionOnSheet(const Place& place) {
    if (place.line && place.column) {
        return cat("cell ", columnLetters(*place.column), *place.line);
    }
    if (place.line) {
        return cat("row ", *place.line);
    }
    return cat("column ", columnLetters(*place.column));
}

std::string positionInText(const Place& place) {
    if (place.line && place.column) {
        return cat("line ", *place.line, ", column ", *place.column);
    }
    if (place.line) {
        return cat("line ", *place.line);
    }
    return cat("column ", *place.column);
}

} // namespace

std::string positionText(const Place& place) {
    if (!place.line && !place.column) {
        return place.name;
    }
    std::string text = place.sheet.empty() ? positionInText(place) : positionOnSheet(place);
    if (!place.name.empty()) {
        text += cat(" (", shortened(place.name, longestHeader), ")");
    }
    return text;
}

} // namespace ncv
