#pragma once

#include <string_view>
#include <vector>

namespace ncv::inline table {

/// The first lines that are not blank, from which a format is told.
std::vector<std::string_view> sampleLines(std::string_view text);

} // namespace ncv::inline table
