#pragma once

#include "core/table/grid.h"

#include <optional>
#include <string_view>

namespace ncv::inline learn {

/// The cases of an SPSS or Stata file, with labels in place of the codes that have them. What the file declares to be
/// missing is empty. Absent if the bytes are of neither kind. Throws a Refusal if they are damaged.
std::optional<Grid> readPackageTable(std::string_view name, std::string_view bytes);

} // namespace ncv::inline learn
