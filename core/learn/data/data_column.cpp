#include "core/learn/data/data_column.h"

#include <array>

namespace ncv::inline learn {

std::optional<BeyondLimit> beyondLimitIn(std::string_view cell, DecimalMark mark) {
    constexpr auto signs = std::to_array<std::string_view>({"<=", "<", "≤", ">=", ">", "≥"});
    for (std::size_t sign = 0; sign < signs.size(); ++sign) {
        if (cell.starts_with(signs[sign])) {
            const std::string_view number = trim(cell.substr(signs[sign].size()));
            const std::optional<double> limit = parseNumber(number, decimalMarkOf(number, mark));
            return limit ? std::optional(BeyondLimit{*limit, sign < signs.size() / 2}) : std::nullopt;
        }
    }
    return std::nullopt;
}

} // namespace ncv::inline learn
