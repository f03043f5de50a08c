#pragma once

#include "core/import/readers/literals/literal_parser.h"

#include <cstddef>
#include <optional>
#include <string_view>

namespace ncv {

/// The list that the text starts with, if it has a bullet and a value on each line, as in "- 0.84". Blank lines may
/// stand between them. `line` is that of the text's start, and the result's source ends with its last item.
std::optional<Literal> readBulletedList(std::string_view text, std::size_t line);

} // namespace ncv
