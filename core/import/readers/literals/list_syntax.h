#pragma once

#include "core/import/readers/literals/literal_parser.h"

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace ncv::inline import {

// What the readers of lists share.

/// Whether `text` starts with a list or an object, bare or in a call such as "array(".
bool startsLiteral(std::string_view text);

/// The number in R's "[12]" at the start of a line.
std::optional<std::size_t> rVectorIndex(std::string_view line);

/// Two or more values, of which at least one is a number.
bool isListOfValues(const std::vector<std::string_view>& items);

/// A list of scalars that all stand on one line.
Literal listOfScalars(const std::vector<std::string_view>& items, std::size_t line);

} // namespace ncv::inline import
