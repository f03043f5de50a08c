#include "core/table/spread_cells.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <algorithm>
#include <cstddef>

namespace ncv::inline table {

std::optional<MeanAndRest> splitOffSpread(std::string_view cell) {
    if (cell.empty() || isLetter(cell.front())) {
        return std::nullopt;
    }
    std::size_t start = cell.size();
    for (const std::string_view opening : {"±", "+/-", "+-", "(", "[", "*", "†", "‡", "•", "◦"}) {
        start = std::min(start, cell.find(opening));
    }
    MeanAndRest parts{std::string(trim(cell.substr(0, start))), cell.substr(start)};
    if (parts.rest.empty() || !looksNumeric(parts.mean)) {
        return std::nullopt;
    }
    if (parts.rest.ends_with('%') && !parts.mean.ends_with('%')) {
        parts.mean += '%';
    }
    return parts;
}

} // namespace ncv::inline table
