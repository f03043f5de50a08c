#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ncv::inline table {

struct MeanAndRest {
    std::string mean;
    std::string_view rest;
};

/// Absent unless the cell is a number with a spread, a rank or a mark after it.
std::optional<MeanAndRest> splitOffSpread(std::string_view cell);

} // namespace ncv::inline table
