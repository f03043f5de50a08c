#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ncv::inline import {

/// What the cells of a Jupyter notebook printed, and none of its code or metadata. Absent if the text is no notebook.
std::optional<std::string> outputsOfNotebook(std::string_view text);

} // namespace ncv::inline import
