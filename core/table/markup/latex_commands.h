#pragma once

#include "core/table/markup/styled_text.h"

#include <string_view>

namespace ncv::inline table {

// What the commands and environments of LaTeX mean for the text of a table. Names come without their backslash.

/// How many of a command's arguments are not text of the table.
int skippedArguments(std::string_view command);
/// The style that a command gives to its argument.
TextStyle styleOfCommand(std::string_view command);
/// What a command prints, such as "±" for "pm". Empty for any other.
std::string_view symbolFor(std::string_view command);

bool isTableEnvironment(std::string_view name);

} // namespace ncv::inline table
