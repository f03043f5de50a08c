#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ncv::inline import {

// What terminals and notebooks put around a program's output. Every line keeps its number.

std::string withoutColours(std::string coloured);

/// Without code fences, without a mark such as "#>" before the output, and without the code that lacks that mark.
/// Absent if the text has none of these.
std::optional<std::string> withoutCodeAndPrefixes(std::string_view text);

/// What the cells of a Jupyter notebook printed, and none of its code or metadata. Absent if the text is no notebook.
std::optional<std::string> outputsOfNotebook(std::string_view text);

} // namespace ncv::inline import
