#pragma once

#include <string_view>
#include <vector>

namespace ncv::inline table {

/// The first lines that are not blank, from which a format is told.
std::vector<std::string_view> sampleLines(std::string_view text);

/// The fields between runs of any of the separators. Unlike split(), it gives no empty field.
std::vector<std::string_view> splitAtAny(std::string_view text, std::string_view separators);

} // namespace ncv::inline table
